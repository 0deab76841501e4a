package wakeline.hermes.home;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import wakeline.host.GatewayHome;
import wakeline.host.LocalHost;
import wakeline.host.ShellScript;
import wakeline.io.UserFacingException;

/**
 * A Hermes root with its profiles, found from the folder of one of them.
 *
 * @param selected the profile whose folder that was
 * @param active the profile that {@code hermes profile use} has chosen, or empty
 * @param records one for each profile from whose home a gateway has been started
 */
record ProfileFolders(String root, String selected, String active, List<GatewayRecord> records) {
  static final String DEFAULT = "default";

  private static final String PROFILES = "profiles";
  static final String ACTIVE = "active_profile";
  private static final int MAX_BYTES = 256 << 10;

  private static final ShellScript READ =
      new ShellScript(
          """
          root=$1 name=default bytes=$4 state=$2 heartbeat=$3
          for folder in "${1%/}" "$(cd "$1" 2>/dev/null && pwd -P)"; do
            parent=${folder%/*}
            case ${folder##*/} in "" | . | ..) continue ;; esac
            if [ "${parent##*/}" = profiles ]; then root=${parent%/*} name=${folder##*/}; break; fi
          done
          part root; printf '%s\\n' "$root"
          part selected; printf '%s\\n' "$name"
          show() { if [ -f "$1" ]; then head -c "$bytes" "$1" 2>/dev/null; fi; }
          part active; show "$root/active_profile"
          record() {
            [ -e "$2/$state" ] || return 0
            part owner; printf '%s\\n' "$1"
            part state; show "$2/$state"
            part heartbeat; show "$2/$heartbeat"
          }
          record default "$root"
          for folder in "$root"/profiles/*; do record "${folder##*/}" "$folder"; done
          """);

  ProfileFolders {
    // Hermes ignores the invisible characters that an editor adds around the name.
    active = active.replaceAll("\\p{Cf}", "").strip();
  }

  /** This blocks. A folder that is missing or unreadable counts as one without records. */
  static ProfileFolders read(GatewayHome home) throws IOException {
    try {
      return home.host() instanceof LocalHost ? readLocally(home) : readByShell(home);
    } catch (InvalidPathException e) {
      throw new UserFacingException("There is no folder " + home.directory() + ".", e);
    }
  }

  Optional<GatewayRecord> record(String profile) {
    return records.stream().filter(it -> it.owner().equals(profile)).findFirst();
  }

  /** Hermes recognises a profile's home only by this spelling, and not through a link. */
  String folder(String profile) {
    return folder(root, profile);
  }

  static String folder(String root, String profile) {
    return profile.equals(DEFAULT) ? root : root + "/" + PROFILES + "/" + profile;
  }

  private static ProfileFolders readByShell(GatewayHome home) throws IOException {
    ShellScript.Output output =
        READ.run(
            home.host(),
            List.of(
                home.directory(), GatewayRecord.STATE, GatewayRecord.HEARTBEAT, "" + MAX_BYTES));
    var records = new ArrayList<GatewayRecord>();
    for (int i = 0; i < output.all("owner").size(); i++) {
      records.add(
          GatewayRecord.parse(
              output.all("owner").get(i).text(),
              output.all("state").get(i).text(),
              output.all("heartbeat").get(i).text()));
    }
    return new ProfileFolders(
        output.text("root"), output.text("selected"), output.text("active"), records);
  }

  /** Windows has no shell to run the script in. */
  private static ProfileFolders readLocally(GatewayHome home) {
    Path given = Path.of(home.directory());
    Optional<Path> profile =
        Stream.of(given.normalize(), realPath(given))
            .filter(it -> it.getParent() != null && it.getParent().endsWith(PROFILES))
            .findFirst();
    Path root = profile.map(Path::getParent).map(Path::getParent).orElse(given);
    var records = new ArrayList<GatewayRecord>();
    recordIn(DEFAULT, root).ifPresent(records::add);
    for (Path folder : list(root.resolve(PROFILES))) {
      recordIn(folder.getFileName().toString(), folder).ifPresent(records::add);
    }
    return new ProfileFolders(
        profile.isEmpty() ? home.directory() : root.toString(),
        profile.map(it -> it.getFileName().toString()).orElse(DEFAULT),
        text(root.resolve(ACTIVE)),
        records);
  }

  private static Optional<GatewayRecord> recordIn(String owner, Path folder) {
    Path state = folder.resolve(GatewayRecord.STATE);
    return Files.exists(state)
        ? Optional.of(
            GatewayRecord.parse(owner, text(state), text(folder.resolve(GatewayRecord.HEARTBEAT))))
        : Optional.empty();
  }

  private static Path realPath(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException missing) {
      return path.normalize();
    }
  }

  private static List<Path> list(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    } catch (IOException noProfiles) {
      return List.of();
    }
  }

  private static String text(Path file) {
    // Opening a named pipe would block.
    if (!Files.isRegularFile(file)) {
      return "";
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(MAX_BYTES), UTF_8);
    } catch (IOException unreadable) {
      return "";
    }
  }
}
