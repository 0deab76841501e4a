package wakeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import wakeline.cli.common.Terminal;

/** A command that has run in this JVM. */
public record CommandRun(int exitCode, String out, String err) {
  private static final ObjectMapper JSON = new ObjectMapper();

  public static CommandRun of(Map<String, String> environment, String input, String... arguments) {
    var out = new StringWriter();
    var err = new StringWriter();
    var terminal =
        new Terminal(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            new PrintWriter(out),
            new PrintWriter(err),
            environment);
    return new CommandRun(Commands.run(terminal, arguments), out.toString(), err.toString());
  }

  /** Returns the JSON lines of a command that must have succeeded. */
  public List<JsonNode> lines() {
    assertThat(exitCode).as(err + out).isZero();
    try (var lines = JSON.readerFor(JsonNode.class).<JsonNode>readValues(out)) {
      return lines.readAll();
    } catch (IOException e) {
      throw new AssertionError(out, e);
    }
  }

  public List<String> each(String field) {
    return lines().stream().map(it -> it.path(field).asText()).toList();
  }

  public List<JsonNode> replies() {
    return lines().stream().filter(it -> it.path("event").asText().equals("reply")).toList();
  }
}
