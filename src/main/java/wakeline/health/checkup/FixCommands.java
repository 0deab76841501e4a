package wakeline.health.checkup;

import static wakeline.host.SshTarget.quote;

import java.util.Arrays;
import java.util.stream.Collectors;
import wakeline.health.supervisor.Service;
import wakeline.host.SshTarget;

/**
 * Builds the commands that fix a service. A drop-in survives when the product rewrites its unit.
 */
record FixCommands(Service service) {

  boolean isSystemd() {
    return service.kind() != Service.Kind.LAUNCHD;
  }

  String start() {
    return service.command("start");
  }

  String enable() {
    return isSystemd()
        ? systemctl("enable " + quote(service.name()))
        : plist("RunAtLoad -bool true");
  }

  String relaunchAlways() {
    return isSystemd()
        ? dropIn("restart", "[Service]", "Restart=always", "RestartSec=5")
        : plist("KeepAlive -json '{\"SuccessfulExit\":false}'");
  }

  String relaunchOn75() {
    return isSystemd() ? dropIn("75", "[Service]", "RestartForceExitStatus=75") : relaunchAlways();
  }

  String stayDownOn78() {
    return dropIn("78", "[Service]", "RestartPreventExitStatus=78");
  }

  String neverGiveUp() {
    return dropIn("limit", "[Unit]", "StartLimitIntervalSec=0", "[Service]", "RestartSec=5");
  }

  /** Starting a service that is running does nothing, so a timer can do it without checking. */
  String startPeriodically() {
    if (!isSystemd()) {
      String line = "*/10 * * * * launchctl bootstrap gui/$(id -u) " + quote(service.file());
      return "(crontab -l; echo %s) | crontab -".formatted(quote(line));
    }
    String timer = service.name().replaceFirst("\\.service$", ".timer");
    return String.join(
        "\n",
        sudo() + "mkdir -p " + folder(),
        write(timer, "[Timer]", "OnCalendar=*:0/10", "[Install]", "WantedBy=timers.target"),
        systemctl("enable --now " + quote(timer)));
  }

  private String dropIn(String name, String... lines) {
    String folder = service.name() + ".d";
    return String.join(
        "\n",
        sudo() + "mkdir -p " + folder() + quote(folder),
        write(folder + "/wakeline-" + name + ".conf", lines),
        systemctl("daemon-reload"));
  }

  private String write(String file, String... lines) {
    return "printf '%%s\\n' %s |\n  %stee %s%s"
        .formatted(
            Arrays.stream(lines).map(SshTarget::quote).collect(Collectors.joining(" ")),
            sudo(),
            folder(),
            quote(file));
  }

  private String plist(String change) {
    String file = quote(service.file());
    return String.join(
        "\n",
        "plutil -replace " + change + " " + file,
        "launchctl bootout gui/$(id -u) " + file,
        "launchctl bootstrap gui/$(id -u) " + file);
  }

  private String systemctl(String arguments) {
    return (isSystemWide() ? "sudo systemctl " : "systemctl --user ") + arguments;
  }

  private String folder() {
    return isSystemWide() ? "/etc/systemd/system/" : "~/.config/systemd/user/";
  }

  private String sudo() {
    return isSystemWide() ? "sudo " : "";
  }

  private boolean isSystemWide() {
    return service.kind() == Service.Kind.SYSTEMD_SYSTEM;
  }
}
