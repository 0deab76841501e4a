package wakeline.host;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import wakeline.io.OperatingSystem;
import wakeline.net.GatewayAddress;
import wakeline.net.route.Route;

/** Runs commands on this computer, with a given set of environment variables. */
public final class LocalHost implements Host {
  private static final String LOOPBACK = "127.0.0.1";
  private static final int CONNECT_TIMEOUT_MILLIS = 3000;

  private final boolean windows;
  private final Map<String, String> environment;

  public LocalHost(Map<String, String> environment) {
    this(environment, OperatingSystem.current() == OperatingSystem.WINDOWS);
  }

  /** Follows the conventions of Windows, or else those of Linux and macOS. */
  public LocalHost(Map<String, String> environment, boolean windows) {
    this.windows = windows;
    // Variable names ignore case on Windows, which spells PATH as Path.
    this.environment = windows ? new TreeMap<>(String.CASE_INSENSITIVE_ORDER) : new TreeMap<>();
    this.environment.putAll(environment);
  }

  @Override
  public boolean isWindows() {
    return windows;
  }

  /** Returns a variable's value, unless it is unset or blank. */
  public Optional<String> variable(String name) {
    return Optional.ofNullable(environment.get(name)).map(String::strip).filter(v -> !v.isEmpty());
  }

  /** Returns the path in a variable, if it is absolute. */
  public Optional<Path> path(String variable) {
    return variable(variable).flatMap(LocalHost::absolute);
  }

  public Optional<Path> home() {
    return path(windows ? "USERPROFILE" : "HOME");
  }

  /** Returns a copy whose PATH ends with those of these folders that exist. */
  public LocalHost alsoSearching(List<Path> folders) {
    var wider = new LocalHost(environment, windows);
    wider.environment.put(
        "PATH",
        Stream.concat(searchPath(), folders.stream().filter(Files::isDirectory))
            .map(Path::toString)
            .distinct()
            .collect(Collectors.joining(separator())));
    return wider;
  }

  /** Finds the first program of this name on the PATH. */
  public Optional<Path> program(String name) {
    List<String> files = windows ? List.of(name + ".exe", name + ".cmd") : List.of(name);
    return searchPath()
        .flatMap(folder -> files.stream().map(folder::resolve))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }

  /** Runs in the user's home, because a double-clicked app has no useful folder of its own. */
  @Override
  public ProcessBuilder command(List<String> argv) {
    var command = new ProcessBuilder(argv);
    command.environment().clear();
    command.environment().putAll(environment);
    home().filter(Files::isDirectory).map(Path::toFile).ifPresent(command::directory);
    return command;
  }

  @Override
  public Route loopback(int port) {
    return Route.to(new GatewayAddress(false, LOOPBACK, port, ""));
  }

  /** Returns whether some process, even a frozen one, holds this loopback port. */
  public boolean listens(int port) {
    try (var socket = new Socket(Proxy.NO_PROXY)) {
      socket.connect(
          new InetSocketAddress(InetAddress.ofLiteral(LOOPBACK), port), CONNECT_TIMEOUT_MILLIS);
      return true;
    } catch (IOException e) {
      // Only a refusal shows that nobody is there. A full backlog times out.
      return !(e instanceof ConnectException);
    }
  }

  /** Relative entries are left out: they would run whatever lies in the current folder. */
  private Stream<Path> searchPath() {
    return Arrays.stream(variable("PATH").orElse("").split(separator(), -1))
        .flatMap(entry -> absolute(windows ? entry.replace("\"", "") : entry).stream());
  }

  private String separator() {
    return windows ? ";" : ":";
  }

  private static Optional<Path> absolute(String text) {
    try {
      return Optional.of(Path.of(text)).filter(Path::isAbsolute);
    } catch (InvalidPathException notAPath) {
      return Optional.empty();
    }
  }
}
