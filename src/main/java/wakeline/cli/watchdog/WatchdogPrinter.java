package wakeline.cli.watchdog;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import wakeline.cli.common.Terminal;
import wakeline.watchdog.SaveResult;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingChange;
import wakeline.watchdog.SettingState;
import wakeline.watchdog.Settings;
import wakeline.watchdog.SettingsCatalogue;
import wakeline.watchdog.SettingsDraft;
import wakeline.watchdog.SettingsForecast;
import wakeline.watchdog.SettingsSection;

/** Prints the results of {@code wakeline watchdog}. Values go to stdout, and remarks to stderr. */
record WatchdogPrinter(Terminal terminal) {
  private static final String CHANGED_SINCE_START =
      "The file has changed since the gateway service started. Until it restarts, it may use an earlier value.";

  void value(Setting setting, Settings settings) {
    SettingState state = settings.of(setting);
    if (state.isKnown()) {
      terminal.print(state.effective().toString());
    }
    state.discrepancy().ifPresent(terminal::warn);
    state.caveats().forEach(terminal::warn);
    if (settings.changedSinceStart() && setting.takesEffect().isReadByGateway()) {
      terminal.warn(CHANGED_SINCE_START);
    }
    settings.supportWarning(List.of(setting)).ifPresent(terminal::warn);
  }

  void list(SettingsCatalogue catalogue, Settings settings) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("KEY", "VALUE", "DEFAULT", "RANGE", "IN THE FILE"));
    for (SettingState state : settings.states()) {
      Setting setting = state.setting();
      rows.add(
          List.of(
              setting.key(),
              shown(state),
              setting.defaultValue().toString(),
              setting.type().range(),
              state.inFile()));
    }
    table(rows);
    terminal.warn(settings.source());
    for (SettingState state : settings.states()) {
      state.discrepancy().ifPresent(reason -> terminal.warn(state.setting().key() + ": " + reason));
    }
    Map<String, List<String>> keysByCaveat = new LinkedHashMap<>();
    for (SettingState state : settings.states()) {
      for (String caveat : state.caveats()) {
        keysByCaveat.computeIfAbsent(caveat, _ -> new ArrayList<>()).add(state.setting().key());
      }
    }
    keysByCaveat.forEach((caveat, keys) -> terminal.warn(String.join(", ", keys) + ": " + caveat));
    if (settings.changedSinceStart()) {
      terminal.warn(CHANGED_SINCE_START);
    }
    settings.supportWarning(catalogue.settings()).ifPresent(terminal::warn);
    catalogue.sections().forEach(section -> forecast(section, settings));
  }

  void saved(SettingsCatalogue catalogue, SettingChange change, SaveResult result) {
    Setting setting = change.setting();
    SettingState state = result.settings().of(setting);
    terminal.print(setting.key() + " = " + shown(state));
    if (result.receipt().isPresent()) {
      change.diff().forEach(terminal::warn);
    }
    terminal.warn(result.message());
    state.external().ifPresent(it -> terminal.warn(it.reason()));
    state.caveats().forEach(terminal::warn);
    if (result.status() == SaveResult.Status.SAVED) {
      forecast(catalogue.sectionOf(setting), result.settings());
    }
  }

  private static String shown(SettingState state) {
    return state.isKnown() ? state.effective().toString() : "unknown";
  }

  private void forecast(SettingsSection section, Settings settings) {
    SettingsForecast forecast = new SettingsDraft(settings, Map.of()).forecast(section);
    terminal.warn(section.name() + ": " + forecast.message());
    forecast.warnings().forEach(warning -> terminal.warn("Warning: " + warning));
  }

  private void table(List<List<String>> rows) {
    var format = new StringBuilder();
    for (int i = 0; i < rows.getFirst().size() - 1; i++) {
      int column = i;
      int width = rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
      format.append("%-").append(width).append("s  ");
    }
    rows.forEach(row -> terminal.print((format + "%s").formatted(row.toArray())));
  }
}
