package wakeline.health.supervisor;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import wakeline.host.GatewayHome;
import wakeline.host.ShellScript;
import wakeline.io.UserFacingException;

/**
 * What a service's definition says about the home that it serves. A name proves nothing: {@code
 * hermes-gateway.service} may be another user's, or have been installed for another folder.
 *
 * @param home the home in its environment, or empty
 * @param user whom it runs as, or empty for whoever is looking
 * @param profile the profile on its command line, or empty
 * @param environmentFiles files that may set the home over its environment
 */
record ServiceDefinition(String home, String user, String profile, List<String> environmentFiles) {

  /** Folders are compared on their machine, where links can be followed. */
  private static final ShellScript COMPARE =
      new ShellScript(
          """
          ours=$1 variable=$2 default=$3 home=$4 user=$5 profile=$6; shift 6
          for file; do
            [ -e "$file" ] || [ ! -x "${file%/*}/" ] || continue
            [ -r "$file" ] || { part unreadable; echo "$file"; continue; }
            set=$(sed -n "s/^[[:space:]]*$variable=//p" "$file" | tail -n 1 | tr -d '\\r')
            case $set in \\"*\\" | \\'*\\') set=${set#?}; set=${set%?} ;; esac
            home=${set:-$home}
          done
          if [ -z "$home" ]; then
            [ -z "$user" ] || HOME=$(getent passwd "$user" | cut -d: -f6)
            home=$HOME/$default
          fi
          case $profile in
            "") ;;
            default) home=${home%/profiles/*} ;;
            *) home=${home%/profiles/*}/profiles/$profile ;;
          esac
          if [ "$home" = "$ours" ] || [ "$home" -ef "$ours" ]; then part same; fi
          """);

  static String profileIn(List<String> argv) {
    for (int i = 0; i < argv.size(); i++) {
      String word = argv.get(i);
      if ((word.equals("--profile") || word.equals("-p")) && i + 1 < argv.size()) {
        return argv.get(i + 1);
      }
      if (word.startsWith("--profile=")) {
        return word.substring("--profile=".length());
      }
    }
    return "";
  }

  boolean serves(GatewayHome gatewayHome, ServiceNames names) throws IOException {
    if (home.equals(gatewayHome.directory()) && profile.isEmpty() && environmentFiles.isEmpty()) {
      return true;
    }
    var arguments =
        new ArrayList<>(
            List.of(
                gatewayHome.directory(),
                names.homeVariable(),
                names.defaultHome(),
                home,
                user,
                profile));
    arguments.addAll(environmentFiles);
    ShellScript.Output output = COMPARE.run(gatewayHome.host(), arguments);
    if (output.has("same") && output.has("unreadable")) {
      throw new UserFacingException(
          "A service may be this gateway service's, but %s, which could name another home, cannot be read."
              .formatted(output.text("unreadable")));
    }
    return output.has("same");
  }
}
