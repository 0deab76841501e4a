package wakeline.hermes.attach;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import wakeline.hermes.Json;
import wakeline.host.LocalHost;
import wakeline.host.Script;
import wakeline.host.Site;

/**
 * The note that {@code hermes gateway stop} leaves for the gateway, which deletes it as it obeys. A
 * frozen gateway never does, so the note outlasts it, and is the only sign that a stop was meant.
 */
final class PlannedStop {
  private static final Script READ =
      new Script(
          """
          for name in .gateway-planned-stop.json gateway_state.json; do
            if [ -f "$1/$name" ]; then part "$name"; head -c 262144 "$1/$name" 2>/dev/null; fi
          done
          """);

  private PlannedStop() {}

  /** Whether there is such a note for the process that last ran in this home. Blocks. */
  static boolean isLeftIn(Site site) throws IOException {
    if (site.host() instanceof LocalHost here && here.isWindows()) {
      return false;
    }
    Script.Output files = READ.run(site.host(), List.of(site.home()));
    JsonNode note = Json.parse(files.text(".gateway-planned-stop.json"));
    JsonNode state = Json.parse(files.text("gateway_state.json"));
    // A container gives each gateway the same pid.
    boolean otherStart =
        note.hasNonNull("target_start_time")
            && state.hasNonNull("start_time")
            && !note.path("target_start_time").equals(state.path("start_time"));
    return note.path("target_pid").isInt()
        && note.path("target_pid").equals(state.path("pid"))
        && !otherStart;
  }
}
