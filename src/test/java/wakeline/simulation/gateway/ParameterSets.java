package wakeline.simulation.gateway;

import static java.util.Map.entry;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The methods that are simulated, each with the keys of its closed parameter set that a client like
 * Wakeline could send. They follow {@code tui_gateway/contracts} in 0.22.2 and 0.23.2.
 */
record ParameterSets(Map<String, String> keysByMethod) {
  /** A missing key is left to the method, which answers with an error of its own. */
  static final ParameterSets STANDALONE =
      new ParameterSets(
          Map.ofEntries(
              entry("gateway.ping", ""),
              entry("client.capabilities", "server_requests?"),
              entry("session.list", "profile? title? limit? include_hidden?"),
              entry("session.active_list", "profile? current_session_id?"),
              entry("session.create", "profile? source? cwd? title? model? idempotency_key?"),
              entry("session.resume", "session_id? profile? source? omit_messages? inline_images?"),
              entry("session.activate", "session_id? profile? omit_messages?"),
              entry("session.history", "session_id? profile?"),
              entry("session.events.since", "session_id? profile? last_seen?"),
              entry(
                  "prompt.submit",
                  "session_id? profile? text? queued? truncate_before_row_id? confirm_truncate? confirm_empty_truncate? confirm_deep_truncate?"),
              entry("command.dispatch", "session_id? profile? name? arg?"),
              entry("session.branch", "session_id? profile? name? count?"),
              entry("session.branch_whole", "session_id? profile? name?"),
              entry("session.cwd.set", "session_id? profile? cwd?"),
              entry("session.interrupt", "session_id? profile?"),
              entry("session.steer", "session_id? profile? text?"),
              entry("process.list", "session_id? profile?"),
              entry("config.set", "session_id? profile? key? value? confirm_expensive_model?"),
              entry("session.close", "session_id? profile?"),
              entry("session.delete", "session_id? profile?"),
              entry("file.attach", "session_id? profile? path? data_url? name?"),
              entry("image.attach", "session_id? profile? path?"),
              entry("image.detach", "session_id? profile? path?"),
              entry("approval.respond", "session_id? profile? choice? all? request_id?"),
              entry("request.answer", "id? result? profile?")));

  static final ParameterSets CANONICAL =
      new ParameterSets(
          Map.ofEntries(
              entry("gateway.ping", ""),
              entry("runtime.describe", ""),
              entry("client.capabilities", "server_requests?"),
              entry("session.create", "request_id? source? title? cwd? model? profile?"),
              entry("session.resume", "session_id omit_messages? profile?"),
              entry(
                  "session.transcript", "session_id cursor? limit? order? inline_images? profile?"),
              entry("session.active_list", "profile?"),
              entry("session.list", "scope? limit? title? include_hidden? profile?"),
              entry("session.interrupt", "session_id execution_generation profile?"),
              entry("session.events.since", "session_id last_sequence? replay_epoch? profile?"),
              entry("prompt.submit", "session_id text submission_id queued? attachments? profile?"),
              entry("session.steer", "session_id execution_generation text profile?"),
              entry(
                  "session.mutate",
                  "session_id request_id expected_revision operation payload expected_generation? profile?"),
              entry("commands.catalog", "session_id? profile?"),
              entry("slash.exec", "session_id command profile?"),
              entry("image.attach_bytes", "session_id content_base64 filename? profile?"),
              entry("prompt.cancel", "session_id admission_id profile?"),
              entry(
                  "prompt.resolve_unknown",
                  "session_id admission_id execution_generation profile?"),
              entry(
                  "approval.respond", "session_id execution_generation prompt_id choice profile?"),
              entry(
                  "clarify.respond", "session_id execution_generation prompt_id answer profile?")));

  boolean has(String method) {
    return keysByMethod.containsKey(method);
  }

  List<String> problems(String method, JsonNode params) {
    return problemsWith(keysByMethod.get(method), params);
  }

  /** The unknown and the missing keys. One that ends in a question mark may be left out. */
  static List<String> problemsWith(String keys, JsonNode params) {
    List<String> known = List.of(keys.split(" "));
    List<String> problems = new ArrayList<>();
    params.forEachEntry(
        (key, _) -> {
          if (!known.contains(key) && !known.contains(key + "?")) {
            problems.add(key);
          }
        });
    known.stream()
        .filter(key -> !key.isEmpty() && !key.endsWith("?") && !params.hasNonNull(key))
        .forEach(problems::add);
    return problems;
  }
}
