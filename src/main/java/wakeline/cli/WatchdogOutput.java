package wakeline.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import wakeline.watchdog.Catalogue;
import wakeline.watchdog.Change;
import wakeline.watchdog.Draft;
import wakeline.watchdog.Outlook;
import wakeline.watchdog.SaveReport;
import wakeline.watchdog.Section;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingState;
import wakeline.watchdog.Settings;

/** What {@code wakeline watchdog} prints. Only values go to stdout; every remark goes to stderr. */
record WatchdogOutput(Terminal terminal) {
  private static final String CHANGED_SINCE_START =
      "The file has changed since the gateway started. Until it restarts, it may use an earlier value.";

  void value(Setting setting, Settings settings) {
    SettingState state = settings.of(setting);
    if (state.isKnown()) {
      result(state.effective().toString());
    }
    state.discrepancy().ifPresent(this::remark);
    state.caveats().forEach(this::remark);
    if (settings.changedSinceStart() && setting.takesEffect().isReadByGateway()) {
      remark(CHANGED_SINCE_START);
    }
    settings.supportWarning(List.of(setting)).ifPresent(this::remark);
  }

  void list(Catalogue catalogue, Settings settings) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("KEY", "VALUE", "DEFAULT", "RANGE", "IN THE FILE"));
    for (SettingState state : settings.states()) {
      Setting setting = state.setting();
      rows.add(
          List.of(
              setting.key(),
              shown(state),
              setting.byDefault().toString(),
              setting.type().range(),
              state.inFile()));
    }
    table(rows);
    remark(settings.source());
    for (SettingState state : settings.states()) {
      state.discrepancy().ifPresent(why -> remark(state.setting().key() + ": " + why));
    }
    Map<String, List<String>> keysByCaveat = new LinkedHashMap<>();
    for (SettingState state : settings.states()) {
      for (String caveat : state.caveats()) {
        keysByCaveat.computeIfAbsent(caveat, _ -> new ArrayList<>()).add(state.setting().key());
      }
    }
    keysByCaveat.forEach((caveat, keys) -> remark(String.join(", ", keys) + ": " + caveat));
    if (settings.changedSinceStart()) {
      remark(CHANGED_SINCE_START);
    }
    settings.supportWarning(catalogue.settings()).ifPresent(this::remark);
    catalogue.sections().forEach(section -> outlook(section, settings));
  }

  void saved(Catalogue catalogue, Change change, SaveReport report) {
    Setting setting = change.setting();
    SettingState state = report.settings().of(setting);
    result(setting.key() + " = " + shown(state));
    if (report.receipt().isPresent()) {
      change.diff().forEach(this::remark);
    }
    remark(report.sentence());
    state.external().ifPresent(it -> remark(it.reason()));
    state.caveats().forEach(this::remark);
    if (report.outcome() == SaveReport.Outcome.SAVED) {
      outlook(catalogue.sectionOf(setting), report.settings());
    }
  }

  void remark(String sentence) {
    terminal.err().println(sentence);
    terminal.err().flush();
  }

  private static String shown(SettingState state) {
    return state.isKnown() ? state.effective().toString() : "unknown";
  }

  private void result(String line) {
    terminal.out().println(line);
    terminal.out().flush();
  }

  private void outlook(Section section, Settings settings) {
    Outlook outlook = new Draft(settings, Map.of()).outlook(section);
    remark(section.name() + ": " + outlook.sentence());
    outlook.warnings().forEach(warning -> remark("Warning: " + warning));
  }

  private void table(List<List<String>> rows) {
    var format = new StringBuilder();
    for (int i = 0; i < rows.getFirst().size() - 1; i++) {
      int column = i;
      int width = rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
      format.append("%-").append(width).append("s  ");
    }
    rows.forEach(row -> result((format + "%s").formatted(row.toArray())));
  }
}
