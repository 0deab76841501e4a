package wakeline.hermes.discovery;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import wakeline.host.LocalHost;
import wakeline.io.Json;
import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;

/** Finds where Hermes keeps its program and its files on this computer. */
public record LocalInstall(LocalHost host, String chosenProfile) {
  /** This variable names the program. If it is set, no other place is searched. */
  public static final String PROGRAM = "WAKELINE_HERMES";

  /** This variable replaces port 9119. */
  static final String PORT = "WAKELINE_HERMES_PORT";

  /** The installer, pip, pipx, uv, Homebrew and Nix use these folders below the user's home. */
  static final List<String> USER_FOLDERS =
      List.of(
          ".local/bin",
          ".local/share/pipx/venvs/hermes-agent/bin",
          ".local/pipx/venvs/hermes-agent/bin",
          ".local/share/uv/tools/hermes-agent/bin",
          ".linuxbrew/bin",
          ".nix-profile/bin",
          ".local/state/nix/profile/bin");

  /** The installer uses these folders below Hermes's own home. */
  static final List<String> HERMES_FOLDERS =
      List.of("bin", "hermes-agent/.hermes/bin", "hermes-agent/venv/bin");

  /** Homebrew, NixOS and an installer run by root use these folders. */
  static final List<String> SYSTEM_FOLDERS =
      List.of(
          "/usr/local/bin",
          "/opt/homebrew/bin",
          "/home/linuxbrew/.linuxbrew/bin",
          "/nix/var/nix/profiles/default/bin",
          "/run/current-system/sw/bin");

  private record ServerRecord(long pid, int port) {}

  /** Returns the program, with a PATH on which it also finds its own tools. */
  public Optional<HermesProgram> program() throws ConnectFailureException {
    LocalHost wider = host.alsoSearching(installFolders());
    Optional<Path> file =
        host.variable(PROGRAM).isPresent()
            ? host.path(PROGRAM).filter(Files::isRegularFile)
            : wider.program("hermes");
    String profile = profile();
    return file.map(found -> new HermesProgram(wider, found.toString(), profile));
  }

  String whyNoProgram() {
    return host.variable(PROGRAM)
        .map(named -> PROGRAM + " names " + named + ", which is not the full path of a program.")
        .orElse(
            "Hermes was not found on this computer. Install it, or set %s to its full path."
                .formatted(PROGRAM));
  }

  Optional<Path> profileHome() throws ConnectFailureException {
    String profile = profile();
    return root().map(root -> profile.equals("default") ? root : root.resolve("profiles", profile));
  }

  /** Returns whether a server in this home has the chats. The root's serves every profile. */
  boolean serves(String home) {
    try {
      return Stream.concat(root().stream(), profileHome().stream())
          .anyMatch(own -> isSameFolder(own, home));
    } catch (ConnectFailureException noSuchProfile) {
      return false;
    }
  }

  int usualPort() throws ConnectFailureException {
    String text = host.variable(PORT).orElse(String.valueOf(GatewayAddress.HERMES_PORT));
    if (!text.matches("\\d{1,5}") || !isPort(Integer.parseInt(text))) {
      throw new ConnectFailureException(
          PORT + " must be a port between 1 and 65535, not " + text + ".");
    }
    return Integer.parseInt(text);
  }

  /** Returns the port that a newer Hermes has recorded for this user's server, if that runs. */
  Optional<Integer> recordedPort() {
    return host.path("HERMES_GATEWAY_LOCK_DIR")
        .or(() -> stateHome().map(state -> state.resolve("hermes/gateway-locks")))
        .flatMap(folder -> read(folder.resolve("host-serve.json")))
        .filter(server -> server.pid() > 0 && ProcessHandle.of(server.pid()).isPresent())
        .map(ServerRecord::port)
        .filter(LocalInstall::isPort);
  }

  private String profile() throws ConnectFailureException {
    return HermesProgram.profile(chosenProfile, host.variable("HERMES_HOME").orElse(""));
  }

  private Optional<Path> root() {
    return host.path("HERMES_HOME").map(LocalInstall::outOfProfile).or(this::usualRoot);
  }

  private Optional<Path> usualRoot() {
    return host.isWindows()
        ? appData().map(data -> data.resolve("hermes"))
        : host.home().map(home -> home.resolve(".hermes"));
  }

  private Optional<Path> appData() {
    return host.path("LOCALAPPDATA").or(() -> host.home().map(h -> h.resolve("AppData/Local")));
  }

  private Optional<Path> stateHome() {
    return host.path("XDG_STATE_HOME").or(() -> host.home().map(h -> h.resolve(".local/state")));
  }

  private List<Path> installFolders() {
    List<String> own =
        host.isWindows() ? List.of("bin", "hermes-agent/venv/Scripts") : HERMES_FOLDERS;
    Stream<Path> shared =
        host.isWindows()
            ? below(appData(), List.of("Microsoft/WindowsApps"))
            : SYSTEM_FOLDERS.stream().map(Path::of);
    return Stream.of(
            below(host.home(), USER_FOLDERS), below(root(), own), below(usualRoot(), own), shared)
        .flatMap(folders -> folders)
        .toList();
  }

  private static Stream<Path> below(Optional<Path> base, List<String> folders) {
    return base.stream().flatMap(path -> folders.stream().map(path::resolve));
  }

  private static Path outOfProfile(Path home) {
    Path parent = home.getParent();
    Path root = parent != null && parent.endsWith("profiles") ? parent.getParent() : null;
    return root != null ? root : home;
  }

  private static boolean isSameFolder(Path own, String other) {
    try {
      return !other.isEmpty() && Files.isSameFile(own, Path.of(other));
    } catch (IOException | InvalidPathException notOurs) {
      return false;
    }
  }

  private static boolean isPort(int number) {
    return number >= 1 && number <= 65535;
  }

  private static Optional<ServerRecord> read(Path file) {
    try {
      return Optional.of(Json.read(Json.parse(Files.readAllBytes(file)), ServerRecord.class));
    } catch (IOException noRecord) {
      return Optional.empty();
    }
  }
}
