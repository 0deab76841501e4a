package wakeline.health.supervisor;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import wakeline.host.GatewayHome;
import wakeline.host.LocalHost;

/**
 * A user's folder whose service manager is a set of scripts that print what a test has laid down.
 * The keys and the wording are those of systemd 252.
 */
public final class StubMachine {
  private static final String SYSTEMCTL =
      """
      scope=$HOME/units/${1#--}; shift
      [ ! -e "$scope/silent" ] || { cat "$scope/silent" >&2; exit 1; }
      for unit; do :; done
      case "$*" in
        list-unit-files*) ls "$scope" | grep "^${unit%%[*]*}" | sed 's/$/ enabled/' ;;
        *UnitPath) echo "$scope-files" ;;
        list-units* | *Version | *reset-failed* | cat*) ;;
        "show -p Environment "*) grep '^Environment=' "$scope/$unit" ;;
        show*) grep -v -e '^Environment=' -e '^Log=' "$scope/$unit" ;;
        *) [ ! -e "$HOME/denied" ] || { echo Access denied >&2; exit 4; }
           echo "${scope##*/} $3 $unit" >>"$HOME/asked" ;;
      esac
      """;

  private static final String JOURNALCTL =
      """
      for word; do case $word in *UNIT=*) unit=${word#*=} ;; esac; done
      sed -n 's/^Log=/1798170000.123456 box systemd[1]: /p' "$HOME"/units/*/"$unit"
      """;

  private final Path user;

  public StubMachine(Path user) throws IOException {
    this.user = user;
    for (String folder : List.of("bin", "units/user", "units/system", ".hermes")) {
      Files.createDirectories(user.resolve(folder));
    }
    program("systemctl", SYSTEMCTL);
    program("journalctl", JOURNALCTL);
    program("loginctl", "echo Linger=yes");
    program("launchctl", "exit 113");
    program("sudo", "echo a password is required >&2; exit 1");
    program("hermes", "echo \"$HERMES_HOME hermes $* $WAKELINE_TOKEN\" >>\"$HOME/asked\"");
  }

  public Path home() {
    return user.resolve(".hermes");
  }

  public Map<String, String> environment() {
    return Map.of(
        "HOME",
        user.toString(),
        "PATH",
        user.resolve("bin") + ":/usr/bin:/bin",
        "WAKELINE_HERMES",
        user.resolve("bin/hermes").toString(),
        "WAKELINE_TOKEN",
        "secret");
  }

  public GatewayHome home(Path home) {
    return new GatewayHome(new LocalHost(environment()), home.toString());
  }

  /** A running gateway of {@link #home}, but for the given lines. {@code Log=} is the journal. */
  public void unit(String scope, String name, String... lines) throws IOException {
    String given = "\n" + String.join("\n", lines) + "\n";
    var text = new StringBuilder(given);
    for (String usual :
        List.of(
            "Id=" + name,
            "FragmentPath=/" + scope + "/" + name,
            "Environment=PATH=/bin HERMES_HOME=" + home(),
            "ExecStart={ path=/py ; argv[]=/py -m hermes_cli.main gateway run ; pid=0 }",
            "ActiveState=active",
            "MainPID=" + (given.contains("ActiveState=") ? 0 : 7),
            "Restart=always")) {
      if (!given.contains("\n" + usual.substring(0, usual.indexOf('=') + 1))) {
        text.append(usual).append('\n');
      }
    }
    write("units/" + scope + "/" + name, text.toString());
  }

  /** What has been asked to restart, oldest first. */
  public List<String> asked() throws IOException {
    Path file = user.resolve("asked");
    return Files.exists(file)
        ? Files.readAllLines(file).stream().map(String::strip).toList()
        : List.of();
  }

  public Path write(String name, String text) throws IOException {
    Files.createDirectories(user.resolve(name).getParent());
    return Files.writeString(user.resolve(name), text);
  }

  void program(String name, String body) throws IOException {
    write("bin/" + name, "#!/bin/sh\n" + body + "\n").toFile().setExecutable(true);
  }
}
