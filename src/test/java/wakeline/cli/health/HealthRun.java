package wakeline.cli.health;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.stream.Stream;
import wakeline.cli.Commands;
import wakeline.cli.common.Terminal;
import wakeline.io.Json;

/** What one run of {@code wakeline health} left behind. */
record HealthRun(int exit, String out) {

  static HealthRun of(String token, String... arguments) {
    return in(Map.of("WAKELINE_TOKEN", token, "PATH", "/usr/bin:/bin"), arguments);
  }

  static HealthRun in(Map<String, String> environment, String... arguments) {
    var out = new StringWriter();
    var terminal =
        new Terminal(
            InputStream.nullInputStream(),
            new PrintWriter(out),
            new PrintWriter(new StringWriter()),
            environment);
    String[] all = Stream.concat(Stream.of("health"), Stream.of(arguments)).toArray(String[]::new);
    return new HealthRun(Commands.run(terminal, all), out.toString());
  }

  JsonNode json() {
    return Json.parse(out);
  }

  /** The exit code and the verdict, as in "2 wedged". */
  String result() {
    return exit + " " + json().path("verdict").asText();
  }
}
