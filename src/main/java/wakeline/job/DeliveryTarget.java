package wakeline.job;

/** A place to which a gateway can send a job's result. */
public record DeliveryTarget(String id, String name) {
  public static final DeliveryTarget NOWHERE = new DeliveryTarget("local", "Only Wakeline's inbox");
}
