package wakeline.kurahi.plugin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import wakeline.io.Json;
import wakeline.io.UntrustedText;
import wakeline.io.UserFacingException;
import wakeline.kurahi.client.KurahiClient;
import wakeline.kurahi.client.KurahiProtocol;
import wakeline.watchdog.ConfigSnapshot;
import wakeline.watchdog.SettingChange;
import wakeline.watchdog.SettingState;
import wakeline.watchdog.SettingValue;
import wakeline.watchdog.Settings;
import wakeline.watchdog.SettingsCatalogue;
import wakeline.watchdog.SettingsEditor;

/**
 * The watchdog plugin's settings, through {@code config.get} and {@code config.patch}. Both answer
 * with the whole config, one with placeholders for its secrets and the other with the secrets
 * themselves. So only the plugin's values are kept, and a patch holds only what the user changed.
 */
public final class KurahiEditor implements SettingsEditor {
  private static final String PLACEHOLDER = "[REDACTED";
  private static final String RESTARTS =
      "Saving restarts Kurahi, which cuts off any work that is running.";

  private final KurahiClient client;

  public KurahiEditor(KurahiClient client) {
    this.client = client;
  }

  @Override
  public SettingsCatalogue catalogue() {
    return PluginKeys.CATALOGUE;
  }

  @Override
  public ConfigSnapshot open() throws IOException {
    JsonNode snapshot = client.read("config.get", Json.object());
    if (!snapshot.path("valid").booleanValue()) {
      throw new UserFacingException(
          "Kurahi finds kolo.json invalid (%s). It takes no change, and will not start again, until the file is fixed by hand."
              .formatted(UntrustedText.oneLine(KurahiProtocol.issues(snapshot.path("issues")))));
    }
    JsonNode config = snapshot.path("config");
    List<SettingState> states =
        catalogue().settings().stream().map(it -> PluginValues.read(it, config)).toList();
    Map<String, SettingValue> context = new HashMap<>();
    JsonNode port = config.at("/gateway/port");
    if (port.isNumber()) {
      context.put(PluginForecast.GATEWAY_PORT, new SettingValue.Amount(port.asDouble()));
    }
    SettingValue enabled = PluginValues.read(PluginKeys.ENABLED, config).effective();
    if (enabled.equals(new SettingValue.Flag(true))) {
      whyNotRunning()
          .ifPresent(it -> context.put(PluginForecast.NOT_RUNNING, new SettingValue.Text(it)));
    }
    var settings =
        new Settings(
            states,
            "Read from Kurahi, which checks each change and saves it to kolo.json.",
            Optional.of(announcement(snapshot.path("raw").asText())),
            Map.copyOf(context));
    return new HashedConfig(settings, snapshot.path("hash").asText(""), client);
  }

  /** An allow list, a load error or a quarantine keeps an enabled plugin from running. */
  private Optional<String> whyNotRunning() throws IOException {
    record Plugin(String id, String status, boolean quarantined, String error) {}
    record Listing(List<Plugin> plugins) {}
    Plugin plugin =
        Json.read(client.read("plugins.list", Json.object()), Listing.class).plugins().stream()
            .filter(it -> it.id().equals(PluginKeys.PLUGIN))
            .findFirst()
            .orElse(new Plugin("", "", false, "it is not installed"));
    if (plugin.status().equals("loaded") && !plugin.quarantined()) {
      return Optional.empty();
    }
    String fallback = plugin.quarantined() ? "it is quarantined" : "it is not loaded";
    return Optional.of(plugin.error().isEmpty() ? fallback : UntrustedText.oneLine(plugin.error()));
  }

  /** Kurahi writes the file afresh from what it has parsed and expanded. */
  private static String announcement(String raw) {
    if (raw.contains("$include") || raw.contains("${")) {
      return RESTARTS
          + " It also rewrites kolo.json without comments, and may put the values of $include and ${…} into it.";
    }
    boolean commented = raw.contains("/*") || raw.replace("://", "").contains("//");
    return commented ? RESTARTS + " It also drops the comments from kolo.json." : RESTARTS;
  }

  /** Kurahi refuses a patch whose base hash is no longer the file's. */
  private record HashedConfig(Settings settings, String identity, KurahiClient client)
      implements ConfigSnapshot {
    @Override
    public void write(List<SettingChange> changes) throws IOException {
      String raw = PluginValues.patch(changes).toString();
      if (raw.contains(PLACEHOLDER)) {
        throw new UserFacingException(
            "Kurahi hides that value, and its placeholder must not be saved in its place.");
      }
      ObjectNode params =
          Json.object()
              .put("raw", raw)
              .put("note", "Wakeline changed the health watchdog's settings.");
      client.callAndAwaitRestart(
          "config.patch", identity.isEmpty() ? params : params.put("baseHash", identity));
    }
  }
}
