package wakeline.hermes.home;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.hermes.config.ConfigEnvironment;
import wakeline.hermes.config.ConfigEnvironment.Document;
import wakeline.hermes.config.ConfigEnvironment.Variable;
import wakeline.hermes.config.ConfigEnvironmentReader;
import wakeline.hermes.rest.HermesRest;
import wakeline.host.GatewayHome;
import wakeline.host.LocalHost;
import wakeline.host.ShellScript;
import wakeline.host.ShellScript.Part;
import wakeline.io.Json;

/** Reads what overrides a home's config.yaml, with one command. */
public final class HermesOverridesReader implements ConfigEnvironmentReader {
  /**
   * $2 is a pattern for the variables, so that no other line of a .env file or an environment
   * leaves the machine. A process is the gateway only if it started when the record says.
   */
  private static final ShellScript READ =
      new ShellScript(
          """
          PATH=$PATH:/usr/bin:/bin; LC_ALL=C; export PATH LC_ALL
          show() {
            [ -f "$2" ] || return 0
            if [ ! -r "$2" ]; then part unreadable; printf '%s\\n' "$2"; return; fi
            part "$1"; printf '%s\\n' "$2"; head -c 4194304 "$2" | grep -a -E -e "$3"
          }
          state=$1/gateway_state.json
          number() { grep -o "\\"$1\\": *[0-9]*" "$state" 2>/dev/null | head -n 1 | tr -cd 0-9; }
          show state "$state" .
          show legacy "$1/gateway.json" .
          pid=$(number pid) managed=$HERMES_MANAGED_DIR
          started=$(sed 's/.*) //' "/proc/${pid:-0}/stat" 2>/dev/null | cut -d ' ' -f 20)
          if [ -n "$started" ] && [ "$started" = "$(number start_time)" ]; then
            if [ -r "/proc/$pid/environ" ] && all=$(tr '\\000' '\\n' 2>/dev/null < "/proc/$pid/environ") && [ -n "$all" ]; then
              part process; printf '%s\\n' "$all" | grep -a -E "^($2)="
              managed=$(printf '%s\\n' "$all" | sed -n 's/^HERMES_MANAGED_DIR=//p')
            fi
            running=yes
          elif [ ! -d /proc/self ] && [ "${pid:-0}" -gt 0 ] && kill -0 "$pid" 2>/dev/null; then
            running=yes
          else
            running=
          fi
          if [ -n "$running" ] && [ -n "$(find -L "$1/config.yaml" -newer "$1/gateway.pid" 2>/dev/null)" ]; then
            part changed
          fi
          named=$(sed -n 's/^\\(export \\)\\{0,1\\}HERMES_MANAGED_DIR=//p' "$1/.env" 2>/dev/null | tail -n 1 | tr -d "\\"'\\r")
          managed=${named:-${managed:-/etc/hermes}}
          assignment="^[^#=[:alnum:]_]*(export[[:space:]]+)?($2)[[:space:]]*="
          show env "$1/.env" "$assignment"
          show env "$managed/.env" "$assignment"
          show managed "$managed/config.yaml" .
          if [ -d "$managed" ] && [ ! -x "$managed" ]; then part unreadable; printf '%s\\n' "$managed"; fi
          """);

  /**
   * This reads a line as python-dotenv does: a comment needs a space before it, or else quotes
   * around the value.
   */
  private static final Pattern ASSIGNMENT =
      Pattern.compile(
          "[\\s\\p{Cf}]*(?:export\\s+)?(?<name>\\w+)\\s*=\\s*"
              + "(?:(?<quote>['\"])(?<quoted>.*?)\\k<quote>\\s*(?:#.*)?|(?<bare>.*?)(?:\\s+#.*)?\\s*)");

  private final Optional<HermesRest> server;

  public HermesOverridesReader() {
    server = Optional.empty();
  }

  public HermesOverridesReader(HermesRest server) {
    this.server = Optional.of(server);
  }

  @Override
  public Layout layout(GatewayHome profileHome) throws IOException {
    ProfileFolders folders = ProfileFolders.read(profileHome);
    ServingGateway gateway = ServingGateway.among(folders);
    return new Layout(
        new GatewayHome(profileHome.host(), folders.root()),
        gateway.profile(),
        Optional.of(gateway.owner())
            .filter(owner -> gateway.served() && folders.record(owner).isPresent()));
  }

  @Override
  public Optional<String> gatewayProfileByServer() throws IOException {
    if (server.isEmpty()) {
      return Optional.empty();
    }
    JsonNode status = server.get().request("GET", "/api/status", null).orThrow();
    ServingGateway gateway = new ServerFiles(server.get()).gateway(status);
    boolean onRecord = gateway.isShared() || status.hasNonNull("gateway_state");
    return Optional.of(gateway.owner()).filter(_ -> gateway.served() && onRecord);
  }

  @Override
  public ConfigEnvironment facts(GatewayHome home, Set<String> names) throws IOException {
    ShellScript.Output found =
        home.host() instanceof LocalHost here && here.isWindows()
            ? readOnWindows(here, home)
            : READ.run(home.host(), List.of(home.directory(), String.join("|", names)));
    Map<String, Variable> variables = new HashMap<>();
    for (Part file : found.all("env")) {
      for (String line : file.lines()) {
        Matcher assignment = ASSIGNMENT.matcher(line);
        if (assignment.matches() && names.contains(assignment.group("name"))) {
          String value = assignment.group(assignment.group("quote") == null ? "bare" : "quoted");
          variables.put(
              assignment.group("name"),
              new Variable(
                  Optional.of(value).filter(it -> !it.contains("${")), file.lines().getFirst()));
        }
      }
    }
    return new ConfigEnvironment(
        document(found, "managed"),
        document(found, "legacy").flatMap(HermesOverridesReader::ifJson),
        variables,
        found.all("process").stream().findFirst().map(HermesOverridesReader::environment),
        document(found, "state").map(it -> version(Json.parse(it.text()))),
        found.has("changed"),
        found.all("unreadable").stream().map(Part::text).toList());
  }

  /** Hermes 0.19 records no version. */
  private static String version(JsonNode state) {
    return state.isObject() && !state.has("code_version")
        ? "0.19.0"
        : Json.text(state, "code_version");
  }

  private static Optional<Document> ifJson(Document file) {
    return Optional.of(Json.parse(file.text().getBytes(UTF_8)))
        .filter(JsonNode::isObject)
        .map(json -> new Document(file.path(), json.toString()));
  }

  private static Map<String, String> environment(Part process) {
    Map<String, String> variables = new HashMap<>();
    process.lines().stream()
        .map(line -> line.split("=", 2))
        .filter(pair -> pair.length == 2)
        .forEach(pair -> variables.put(pair[0], pair[1]));
    return variables;
  }

  /** The first line of a file's part is its path. */
  private static Optional<Document> document(ShellScript.Output found, String name) {
    return found.all(name).stream()
        .findFirst()
        .map(Part::lines)
        .map(
            lines ->
                new Document(lines.getFirst(), String.join("\n", lines.subList(1, lines.size()))));
  }

  /** Windows has no shell for the script, and does not show another process's environment. */
  private static ShellScript.Output readOnWindows(LocalHost here, GatewayHome gatewayHome) {
    Path home = Path.of(gatewayHome.directory());
    var parts = new ArrayList<Part>();
    read("state", home.resolve(GatewayRecord.STATE)).ifPresent(parts::add);
    read("legacy", home.resolve("gateway.json")).ifPresent(parts::add);
    read("env", home.resolve(".env")).ifPresent(parts::add);
    Optional<Path> managed = here.path("HERMES_MANAGED_DIR");
    managed.flatMap(it -> read("env", it.resolve(".env"))).ifPresent(parts::add);
    managed.flatMap(it -> read("managed", it.resolve("config.yaml"))).ifPresent(parts::add);
    return new ShellScript.Output(parts);
  }

  private static Optional<Part> read(String name, Path file) {
    if (!Files.isRegularFile(file)) {
      return Optional.empty();
    }
    try {
      String text = new String(Files.readAllBytes(file), UTF_8);
      return Optional.of(new Part(name, (file + "\n" + text).lines().toList()));
    } catch (IOException e) {
      return Optional.of(new Part("unreadable", List.of(file.toString())));
    }
  }
}
