package wakeline.kurahi.plugin;

import static wakeline.kurahi.plugin.PluginKeys.ENABLED;
import static wakeline.kurahi.plugin.PluginKeys.ESCALATE_AFTER;
import static wakeline.kurahi.plugin.PluginKeys.INTERVAL;
import static wakeline.kurahi.plugin.PluginKeys.LEASE_STALE;
import static wakeline.kurahi.plugin.PluginKeys.MESSAGE;
import static wakeline.kurahi.plugin.PluginKeys.PORT;
import static wakeline.kurahi.plugin.PluginKeys.PROBE_TIMEOUT;
import static wakeline.kurahi.plugin.PluginKeys.RESTART;
import static wakeline.kurahi.plugin.PluginKeys.SESSION;
import static wakeline.kurahi.plugin.PluginKeys.TARGETS;
import static wakeline.kurahi.plugin.PluginKeys.THRESHOLD;
import static wakeline.loop.Durations.format;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import wakeline.kurahi.client.KurahiEndpoint;
import wakeline.watchdog.ProbeTimeline;
import wakeline.watchdog.SettingValue;
import wakeline.watchdog.SettingsDraft;
import wakeline.watchdog.SettingsForecast;
import wakeline.watchdog.WatchTarget;

/**
 * Describes what the plugin would do with a draft, and warns of mistakes that its schema allows.
 */
final class PluginForecast {
  /** This key of a draft's context holds the port that the config gives the gateway. */
  static final String GATEWAY_PORT = "gateway.port";

  /** This key of a draft's context holds why the gateway does not run the enabled plugin. */
  static final String NOT_RUNNING = "plugin.error";

  private static final Duration LEASE_RENEWAL = Duration.ofSeconds(15);
  private static final Duration LONG_OUTAGE = Duration.ofMinutes(10);

  private PluginForecast() {}

  static SettingsForecast reaction(SettingsDraft draft) {
    if (!draft.isOn(ENABLED)) {
      return new SettingsForecast(
          false, "The watchdog is off: nothing is checked, restarted or escalated.", "");
    }
    var restart = new ProbeTimeline.Step("Restart", (int) draft.number(THRESHOLD));
    var escalation = new ProbeTimeline.Step("Escalation", (int) draft.number(ESCALATE_AFTER));
    boolean restarts = draft.isOn(RESTART);
    var timeline =
        new ProbeTimeline(
            "Fault",
            draft.time(INTERVAL),
            Duration.ZERO,
            restarts ? List.of(restart, escalation) : List.of(escalation));
    String message =
        restarts
            ? "A lasting fault brings a restart after %s, and an escalation after %s."
                .formatted(window(timeline, restart), window(timeline, escalation))
            : "A lasting fault brings an escalation after %s, and no restart."
                .formatted(window(timeline, escalation));

    List<String> warnings = new ArrayList<>();
    Optional<SettingValue> notRunning = draft.context(NOT_RUNNING);
    notRunning.ifPresent(
        reason ->
            warnings.add(
                "Kurahi is not running the plugin (" + reason + "), so none of this happens."));
    if (restarts && restart.strikes() == 1) {
      warnings.add("A single failed check restarts the gateway, and cuts off its work.");
    }
    if (restarts && timeline.latest(restart.strikes()).compareTo(LONG_OUTAGE) > 0) {
      warnings.add(
          "These values would leave a real fault alone for up to %s."
              .formatted(format(timeline.latest(restart.strikes()))));
    }
    String detail = restarts ? "A restart wipes the count and the cooldown" : "";
    if (restarts) {
      detail +=
          escalatesTooLate(draft) ? ", so the escalation comes only if restarting fails." : ".";
    }
    return new SettingsForecast(
        notRunning.isEmpty(), message, detail, Optional.of(timeline), warnings);
  }

  static SettingsForecast checks(SettingsDraft draft) {
    List<String> warnings = new ArrayList<>();
    if (draft.time(LEASE_STALE).compareTo(LEASE_RENEWAL) <= 0) {
      warnings.add(
          "Kurahi renews its lease only every 15 s, so this limit can fail a healthy gateway.");
    }
    SettingValue own =
        draft.context(GATEWAY_PORT).orElse(new SettingValue.Amount(KurahiEndpoint.DEFAULT_PORT));
    if (draft.of(PORT) instanceof SettingValue.Amount port && !port.equals(own)) {
      warnings.add(
          "Going by kolo.json, the gateway listens on %s. If nothing listens on %s, every check fails%s."
              .formatted(
                  own,
                  port,
                  draft.isOn(RESTART) ? ", and a healthy gateway is restarted over and over" : ""));
    }
    return forecast(
        "A check fails if the lease is over %s old, or if the port does not accept within %s."
            .formatted(
                format(draft.time(LEASE_STALE)),
                PROBE_TIMEOUT.type().describe(draft.of(PROBE_TIMEOUT))),
        warnings);
  }

  static SettingsForecast escalation(SettingsDraft draft) {
    String session = draft.of(SESSION).toString();
    if (session.isEmpty()) {
      return forecast(
          "No session is told of an escalation.",
          draft.of(MESSAGE).toString().isEmpty()
              ? List.of()
              : List.of("Without a session, the message goes nowhere."));
    }
    return forecast(
        "The session " + session + " is told of each escalation.",
        escalatesTooLate(draft)
            ? List.of(
                ("A restart after %s failures wipes the count, so while restarts succeed it never"
                        + " reaches %s and nobody is told. To hear of each one, escalate after %1$s.")
                    .formatted(draft.of(THRESHOLD), draft.of(ESCALATE_AFTER)))
            : List.of());
  }

  static SettingsForecast targets(SettingsDraft draft) {
    List<WatchTarget> targets = ((SettingValue.Targets) draft.of(TARGETS)).targets();
    List<String> warnings = new ArrayList<>();
    Set<String> ids = new HashSet<>();
    for (WatchTarget target : targets) {
      String name = "The target “" + target.id() + "” ";
      if (target.port().isEmpty()) {
        warnings.add(
            name
                + (target.leaseFile().isPresent()
                    ? "has a lease file and no port, so Kurahi probes port 0 and it always fails."
                    : "has neither a port nor a lease file, so Kurahi skips it."));
      }
      if (target.id().equals("gateway")) {
        warnings.add(
            name
                + "shares the gateway's own count, and can hide or hasten a restart. Give it another id.");
      } else if (!ids.add(target.id())) {
        warnings.add(name + "shares its count with another of that id.");
      }
    }
    long checked =
        targets.stream().filter(it -> it.port().isPresent() || it.leaseFile().isPresent()).count();
    return forecast(
        checked == 0
            ? "Only the gateway is checked."
            : "The gateway and %d other service%s are checked."
                .formatted(checked, checked == 1 ? "" : "s"),
        warnings);
  }

  private static boolean escalatesTooLate(SettingsDraft draft) {
    return draft.isOn(RESTART) && draft.number(ESCALATE_AFTER) > draft.number(THRESHOLD);
  }

  private static String window(ProbeTimeline timeline, ProbeTimeline.Step step) {
    return format(timeline.earliest(step.strikes()))
        + " to "
        + format(timeline.latest(step.strikes()));
  }

  private static SettingsForecast forecast(String message, List<String> warnings) {
    return new SettingsForecast(true, message, "", Optional.empty(), warnings);
  }
}
