package wakeline.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.slf4j.LoggerFactory;
import wakeline.io.Errors;

/**
 * Lists the hosts that the user's SSH config names. They are only suggestions, so a file that
 * cannot be read gives none.
 */
public final class SshConfigHosts {
  private static final Pattern LINE = Pattern.compile("(?i)[\\s\\uFEFF]*(host|include)[\\s=]+(.*)");
  private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|(#.*)|(\\S+)");
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\d_][\\p{L}\\w.+-]*");
  private static final int MAX_BYTES = 1 << 20;

  private final Path home;
  private final Set<Path> visited = new HashSet<>();
  private final Set<String> hosts = new LinkedHashSet<>();

  private SshConfigHosts(Path home) {
    this.home = home;
  }

  /** Reads {@code .ssh/config} and what it includes, which blocks. Patterns are left out. */
  public static List<String> in(Path home) {
    var reader = new SshConfigHosts(home);
    reader.read(home.resolve(".ssh/config"));
    return List.copyOf(reader.hosts);
  }

  private void read(Path file) {
    try {
      if (Files.isRegularFile(file)
          && Files.size(file) <= MAX_BYTES
          && visited.add(file.toRealPath())) {
        new String(Files.readAllBytes(file), UTF_8)
            .lines()
            .map(LINE::matcher)
            .filter(Matcher::matches)
            .forEach(this::readLine);
      }
    } catch (IOException e) {
      LoggerFactory.getLogger(SshConfigHosts.class)
          .debug("An SSH config was skipped: {}", Errors.message(e));
    }
  }

  private void readLine(Matcher line) {
    Stream<String> words =
        WORD.matcher(line.group(2))
            .results()
            .filter(it -> it.group(2) == null)
            .map(it -> it.group(it.group(1) == null ? 3 : 1));
    if (line.group(1).equalsIgnoreCase("host")) {
      words.filter(NAME.asMatchPredicate()).forEach(hosts::add);
    } else {
      words.forEach(this::include);
    }
  }

  /** Only the last part of the path may be a pattern. */
  private void include(String pattern) {
    int slash = pattern.lastIndexOf('/') + 1;
    String folder = pattern.substring(0, slash);
    try (var files =
        Files.newDirectoryStream(
            folder.startsWith("~/")
                ? home.resolve(folder.substring(2))
                : home.resolve(".ssh").resolve(folder),
            pattern.substring(slash))) {
      StreamSupport.stream(files.spliterator(), false).sorted().forEach(this::read);
    } catch (IOException | IllegalArgumentException e) {
      LoggerFactory.getLogger(SshConfigHosts.class)
          .debug("An SSH Include was skipped: {}", Errors.message(e));
    }
  }
}
