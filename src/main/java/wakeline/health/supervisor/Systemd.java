package wakeline.health.supervisor;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import wakeline.health.supervisor.Service.Kind;
import wakeline.health.supervisor.Supervision.SystemService;
import wakeline.host.GatewayHome;
import wakeline.host.ShellScript;
import wakeline.io.UserFacingException;

/** Finds systemd's units. */
final class Systemd {

  /** A system service or a cron job has no runtime folder set, and would miss the user's bus. */
  static final String PRELUDE =
      """
      export LC_ALL=C TZ=UTC SYSTEMD_COLORS=0
      export XDG_RUNTIME_DIR="${XDG_RUNTIME_DIR:-/run/user/$(id -u)}"
      """;

  /**
   * A stopped unit may not be loaded and a transient one has no file, so both lists are needed. A
   * unit that was written by hand may have any name, and is found by its command. Of the
   * environment, which may hold secrets, only the home leaves the machine.
   */
  static final String FIND =
      PRELUDE
          + """
      units() {
        for prefix in $2; do
          systemctl --$1 list-unit-files --no-legend "$prefix*.service"
          systemctl --$1 list-units --all --plain --no-legend "$prefix*.service"
          for folder in $(systemctl --$1 show --value -p UnitPath); do
            grep -lE "^ExecStart=([^ ]*/$prefix|[^ ]* -m $prefix[^ ]*) (.* )?gateway( |\\$)" "$folder"/*.service
          done | sed 's|.*/||'
        done 2>/dev/null | grep -o '^[^ ]*[^@ ]\\.service' | sort -u
      }
      if command -v systemctl >/dev/null; then
        part systemctl
        for scope in user system; do
          if ! said=$(systemctl --$scope show -p Version 2>&1); then
            part $scope-silent; echo "$said"; continue
          fi
          for unit in $(units $scope "$2"); do
            part $scope-unit
            systemctl --$scope show -p PROPERTIES -- "$unit"
            systemctl --$scope show -p Environment -- "$unit" | sed -n \\
              -e "s/.*[= ]\\"$4=\\([^\\"]*\\)\\".*/Home=\\1/p" -e t -e "s/.*[= ]$4=\\([^ ]*\\).*/Home=\\1/p"
            systemctl --$scope cat -- "$unit" 2>/dev/null | sed -n '/^WatchdogSec=/p' | tail -n 1
            if [ $scope = user ]; then
              loginctl show-user "$(id -u)" -p Linger 2>/dev/null
              match="USER_UNIT=$unit _UID=$(id -u)"
            else
              match="UNIT=$unit _PID=1"
            fi
            journalctl -q -b -n LINES -o short-unix $match 2>/dev/null | sed 's/^/Journal=/'
          done
        done
        for prefix in $2; do
          for file in "$HOME/.config/systemd/user/$prefix"*.service; do
            [ ! -e "$file" ] || part user-file
          done
        done
        [ ! -e "$1" ] || [ -O "$1" ] || part foreign
      fi
      """
              .replace("PROPERTIES", SystemdUnit.PROPERTIES)
              .replace("LINES", "" + SystemdUnit.JOURNAL_LINES);

  private Systemd() {}

  /** Returns the units of this home, the user's first. */
  static List<SystemService> services(
      ShellScript.Output output, GatewayHome home, ServiceNames names) throws IOException {
    var ours = new ArrayList<SystemService>();
    for (Kind kind : List.of(Kind.SYSTEMD_USER, Kind.SYSTEMD_SYSTEM)) {
      for (ShellScript.Part part : output.all(scope(kind) + "-unit")) {
        var unit = new SystemdUnit(kind, part.lines());
        if (!unit.wasRead()) {
          throw new UserFacingException("systemd did not describe a unit. " + part.text());
        }
        if (unit.isGateway(names) && unit.definition().serves(home, names)) {
          ours.add(unit.read());
        }
      }
    }
    return ours;
  }

  /** Finding no unit shows that there is none only if every place could be searched. */
  static Supervision withoutUnit(ShellScript.Output output) {
    String system = output.text("system-silent");
    if (!system.contains("not been booted with systemd")) {
      if (output.has("system-silent")) {
        return new Supervision.Unknown("systemd does not answer. " + system);
      }
      if (output.has("user-silent") && output.has("user-file")) {
        return new Supervision.Unknown(
            "There is a user unit, but the user's systemd does not answer. "
                + output.text("user-silent"));
      }
      if (output.has("foreign")) {
        return new Supervision.Unknown(
            "The home belongs to another user, whose own units cannot be seen from this account.");
      }
    }
    boolean installable =
        output.has("launchctl") || (output.has("systemctl") && !output.has("system-silent"));
    return new Supervision.None(
        installable
            ? "No systemd unit or launchd job runs the gateway service of this home."
            : "The gateway's machine runs neither systemd nor launchd.",
        installable);
  }

  static String scope(Kind kind) {
    return kind == Kind.SYSTEMD_USER ? "user" : "system";
  }
}
