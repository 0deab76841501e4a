/**
 * The real link, protocol and chats in fake time, between a simulated disk, network and Hermes.
 * {@link wakeline.simulation.Simulation} runs seeded schedules of faults in that world, and the
 * scenario tests run chosen ones. Everything happens on the caller's thread.
 */
package wakeline.simulation;
