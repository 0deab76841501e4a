package wakeline.health.supervisor;

/**
 * One unit or job.
 *
 * @param name as in {@code hermes-gateway.service} or {@code ai.hermes.gateway}
 * @param file the unit file or property list
 */
public record Service(Kind kind, String name, String file) {

  /** Who runs the service. */
  public enum Kind {
    SYSTEMD_USER("systemd"),
    SYSTEMD_SYSTEM("systemd"),
    LAUNCHD("launchd");

    private final String product;

    Kind(String product) {
      this.product = product;
    }

    public String product() {
      return product;
    }
  }
}
