/**
 * Measures recovery over real sockets against real Hermes. {@link wakeline.benchmark.Benchmark}
 * runs it; {@code docs/figures.md} has the method. Trials block, each on a thread of its own.
 */
package wakeline.benchmark;
