package wakeline.health.restart;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import wakeline.host.GatewayHome;
import wakeline.host.Host;
import wakeline.host.LocalHost;
import wakeline.host.ShellScript;
import wakeline.io.UserFacingException;
import wakeline.loop.Clock;

/**
 * A folder in which guards agree on who restarts. Each restart is a numbered file, and only one
 * guard can create the next. There is no lock, so a guard that dies leaves nothing to clean up.
 */
public interface RestartClaims {
  String FOLDER = "wakeline-guard";

  /** The 1 is the version of this format. */
  String PREFIX = "restart-1.";

  /** Finds the folder, which may take a request. */
  @FunctionalInterface
  interface Finder {
    RestartClaims find() throws IOException;
  }

  static RestartClaims in(GatewayHome home, Clock clock) {
    return home.host() instanceof LocalHost
        ? new Local(Path.of(home.path(FOLDER)), clock)
        : new Shell(home.host(), home.path(FOLDER));
  }

  /** Returns the age of each file by its machine's clock, or nothing if there is no folder yet. */
  Map<String, Duration> ages() throws IOException;

  /** Creates an empty file and its folder. Returns false if the file is there already. */
  boolean create(String name) throws IOException;

  void remove(String name) throws IOException;

  /**
   * Claims the next restart, unless another guard has claimed one within the cooldown.
   *
   * @return the age of the other guard's claim, or empty if the restart is ours
   */
  default Optional<Duration> claimUnlessRecent(Duration cooldown) throws IOException {
    Map<String, Duration> ages = ages();
    Optional<Duration> recent = newestAge(ages).filter(age -> age.compareTo(cooldown) < 0);
    if (recent.isPresent()) {
      return recent;
    }
    int next = newest(ages).orElse(0) + 1;
    if (!create(PREFIX + next)) {
      return Optional.of(Duration.ZERO);
    }
    // Ten files stay, so that a guard that listed the folder long ago cannot take an old number.
    String old = PREFIX + (next - 10);
    if (ages.containsKey(old)) {
      remove(old);
    }
    return Optional.empty();
  }

  /** Returns how long ago the last restart was claimed, given the folder's {@link #ages}. */
  static Optional<Duration> newestAge(Map<String, Duration> ages) {
    return newest(ages).map(number -> ages.get(PREFIX + number)).map(Duration::abs);
  }

  private static Optional<Integer> newest(Map<String, Duration> ages) {
    return ages.keySet().stream()
        .filter(name -> name.startsWith(PREFIX))
        .map(name -> name.substring(PREFIX.length()))
        .filter(number -> number.matches("[1-9]\\d{0,8}"))
        .map(Integer::valueOf)
        .max(Comparator.naturalOrder());
  }

  record Local(Path folder, Clock clock) implements RestartClaims {
    @Override
    public Map<String, Duration> ages() throws IOException {
      var ages = new HashMap<String, Duration>();
      if (Files.isDirectory(folder)) {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
          for (Path file : files) {
            Instant modified = Files.getLastModifiedTime(file).toInstant();
            ages.put(file.getFileName().toString(), Duration.between(modified, clock.wall()));
          }
        }
      }
      return ages;
    }

    @Override
    public boolean create(String name) throws IOException {
      try {
        Files.createDirectories(folder);
      } catch (IOException e) {
        throw new UserFacingException(folder + " cannot be created.", e);
      }
      try {
        Path file = Files.createFile(folder.resolve(name));
        // A network disk would stamp the file by its own clock.
        Files.setLastModifiedTime(file, FileTime.from(clock.wall()));
        return true;
      } catch (FileAlreadyExistsException taken) {
        return false;
      } catch (IOException e) {
        throw new UserFacingException(folder + " cannot be written to.", e);
      }
    }

    @Override
    public void remove(String name) throws IOException {
      Files.deleteIfExists(folder.resolve(name));
    }
  }

  record Shell(Host host, String folder) implements RestartClaims {
    /** Defines {@code age FILE}, which prints seconds, for GNU's {@code stat} and BSD's. */
    public static final String AGE =
        """
        age() { echo $(($(date +%s) - $(stat -L -c %Y "$1" 2>/dev/null || stat -L -f %m "$1"))); }
        """;

    private static final ShellScript AGES =
        new ShellScript(
            AGE
                + """
              part ages
              for file in "$1"/*; do [ ! -f "$file" ] || echo "$(age "$file") ${file##*/}"; done
              """);

    private static final ShellScript CREATE =
        new ShellScript(
            """
          part said
          if mkdir -p "$1" && (set -C; : >"$1/$2"); then part created
          elif [ -e "$1/$2" ]; then part taken; fi
          """);

    private static final ShellScript REMOVE = new ShellScript("rm -f \"$1/$2\"");

    public static Duration parseAge(String printed) throws IOException {
      if (!printed.matches("-?\\d{1,12}")) {
        throw new UserFacingException("The gateway's machine did not report a file's age.");
      }
      return Duration.ofSeconds(Long.parseLong(printed));
    }

    @Override
    public Map<String, Duration> ages() throws IOException {
      var ages = new HashMap<String, Duration>();
      for (String line : AGES.run(host, List.of(folder)).all("ages").getFirst().lines()) {
        String[] halves = line.split(" ", 2);
        ages.put(halves[halves.length - 1], parseAge(halves[0]));
      }
      return ages;
    }

    @Override
    public boolean create(String name) throws IOException {
      ShellScript.Output output = CREATE.run(host, List.of(folder, name));
      if (!output.has("created") && !output.has("taken")) {
        throw new UserFacingException(folder + " cannot be written to. " + output.text("said"));
      }
      return output.has("created");
    }

    @Override
    public void remove(String name) throws IOException {
      REMOVE.run(host, List.of(folder, name));
    }
  }
}
