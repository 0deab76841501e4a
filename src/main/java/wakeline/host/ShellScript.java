package wakeline.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import wakeline.io.UserFacingException;

/**
 * Runs a fixed {@code sh} script, so that many queries cost one SSH login. Whatever varies is
 * passed as an argument. The script divides its output with {@code part NAME}, which also separates
 * it from a login banner.
 */
public record ShellScript(String text) {
  private static final Duration TIMEOUT = Duration.ofSeconds(45);
  private static final String MARK = "wakeline-part:";

  /** Holds the lines below one {@code part}, without the blank ones. */
  public record Part(String name, List<String> lines) {
    public String text() {
      return String.join(" ", lines);
    }
  }

  public record Output(List<Part> parts) {
    public List<Part> all(String name) {
      return parts.stream().filter(part -> part.name().equals(name)).toList();
    }

    public boolean has(String name) {
      return !all(name).isEmpty();
    }

    /** Returns the first part of this name as one line, or an empty text. */
    public String text(String name) {
      return all(name).stream().findFirst().map(Part::text).orElse("");
    }
  }

  /**
   * Runs the script to its end, which blocks.
   *
   * @throws IOException with a sentence for the user
   */
  public Output run(Host host, List<String> arguments) throws IOException {
    var argv = new ArrayList<>(List.of("sh", "-s", "--"));
    argv.addAll(arguments);
    String whole =
        """
        part() { printf '\\n%s%%s\\n' "$*"; }
        {
        %s
        part end
        } </dev/null 2>&1
        """
            .formatted(MARK, text);
    CommandResult result = host.run(argv, whole.getBytes(UTF_8), TIMEOUT);
    var parts = new ArrayList<Part>();
    for (String line : result.text().lines().filter(it -> !it.isBlank()).toList()) {
      if (line.startsWith(MARK)) {
        parts.add(new Part(line.substring(MARK.length()), new ArrayList<>()));
      } else if (!parts.isEmpty()) {
        parts.getLast().lines().add(line);
      }
    }
    var output = new Output(parts);
    if (!output.has("end")) {
      throw new UserFacingException(
          ("The shell there did not run the command to its end. " + result.errors()).strip());
    }
    return output;
  }
}
