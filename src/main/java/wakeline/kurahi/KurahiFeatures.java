package wakeline.kurahi;

import static wakeline.link.diagnosis.Feature.required;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import wakeline.io.Json;
import wakeline.link.diagnosis.Feature;
import wakeline.link.diagnosis.FeatureReport;
import wakeline.link.diagnosis.FeatureReport.Row;
import wakeline.link.diagnosis.FeatureSocket;

/** Tries each read-only call that Wakeline makes on a link to Kurahi. */
final class KurahiFeatures {
  private KurahiFeatures() {}

  static FeatureReport check(FeatureSocket socket) throws IOException {
    var _ = socket.greeting();
    return new FeatureReport(
        "Kurahi",
        List.of(
            call(socket, required("Settings", "config.get", "/valid", "/hash"), Json.object()),
            call(socket, required("Plugins", "plugins.list", "/plugins/0/id"), Json.object()),
            call(socket, required("Logs", "logs.tail", "/lines"), Json.object().put("limit", 1))));
  }

  private static Row call(FeatureSocket socket, Feature feature, JsonNode params)
      throws IOException {
    return socket.check(feature, params, _ -> feature.failed("refused"));
  }
}
