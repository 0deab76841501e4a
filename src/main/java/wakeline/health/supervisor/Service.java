package wakeline.health.supervisor;

import static wakeline.host.SshTarget.quote;

/**
 * One unit or job.
 *
 * @param name as in {@code hermes-gateway.service} or {@code ai.hermes.gateway}
 * @param file the unit file or property list
 */
public record Service(Kind kind, String name, String file) {

  /** Returns what a person types on its machine, for the verb {@code start} or {@code restart}. */
  public String command(String verb) {
    return switch (kind) {
      case SYSTEMD_USER -> "systemctl --user %s %s".formatted(verb, quote(name));
      case SYSTEMD_SYSTEM -> "sudo systemctl %s %s".formatted(verb, quote(name));
      case LAUNCHD ->
          "launchctl kickstart -k gui/$(id -u)/%s || launchctl bootstrap gui/$(id -u) %s"
              .formatted(quote(name), quote(file));
    };
  }

  public enum Kind {
    SYSTEMD_USER("systemd"),
    SYSTEMD_SYSTEM("systemd"),
    LAUNCHD("launchd");

    private final String managerName;

    Kind(String managerName) {
      this.managerName = managerName;
    }

    public String managerName() {
      return managerName;
    }
  }
}
