package wakeline.simulation.gateway;

import java.util.ArrayList;
import java.util.List;
import wakeline.hermes.chat.serve.ToolCallFinder;

/** A chat in the gateway's database, which outlives a crash and a reaping. */
public final class StoredChat {
  /**
   * One stored message.
   *
   * @param kind a {@code display_kind}, or {@code interrupted}, or a tool's name, or empty
   * @param liveId the session that wrote it
   */
  public record Row(String role, String text, String kind, double time, String liveId) {}

  /** Every id that it has had, the present one last. */
  public final List<String> ids = new ArrayList<>();

  public final List<Row> rows = new ArrayList<>();

  /** Not something that a gateway keeps: the record that the checks read. */
  public final List<TurnRecord> runs = new ArrayList<>();

  /** The turn that has begun and not ended. One that is found at a cold resume was cut off. */
  TurnRecord unfinished;

  public ToolCallFinder.OpenCall openCall;

  /** The results of the last turn's tool calls, which only REST tells. */
  final List<ToolCallFinder.FinishedCall> results = new ArrayList<>();

  /** The canonical gateway's queue, with every prompt that it has ever taken. */
  public final List<Admission> admissions = new ArrayList<>();

  /** How many of those have begun. */
  public long generation;

  /** How many mutations the canonical gateway has made. */
  public long revision;

  public String model = "";

  /** Whether a call that an abandoned socket delivered late has ever taken the stream. */
  public boolean stolen;

  public StoredChat(String id) {
    ids.add(id);
  }

  String id() {
    return ids.getLast();
  }

  public ToolCallFinder.TurnCalls openCalls() {
    return new ToolCallFinder.TurnCalls(
        openCall == null ? List.of() : List.of(openCall), List.copyOf(results));
  }
}
