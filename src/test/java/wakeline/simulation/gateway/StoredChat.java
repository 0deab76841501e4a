package wakeline.simulation.gateway;

import java.util.ArrayList;
import java.util.List;
import wakeline.hermes.chat.serve.ToolCallFinder;

/** A chat in the gateway's database, which outlives a crash and a reaping. */
public final class StoredChat {
  /**
   * One stored message.
   *
   * @param kind a {@code display_kind}, {@code interrupted}, {@code length}, {@code summary} or
   *     empty
   * @param call the tool call that the message makes or answers, or null
   */
  public record Row(
      long id,
      double time,
      String role,
      String text,
      String kind,
      ToolCallFinder.OpenCall call,
      String result) {
    /** A message that only calls a tool has nothing to show. */
    boolean isShown() {
      return !text.isEmpty();
    }

    public boolean isSummary() {
      return kind.equals("summary");
    }

    Row copy(long newId, double newTime) {
      return new Row(newId, newTime, role, text, kind, call, result);
    }
  }

  /** Every id that it has had, the present one last. */
  public final List<String> ids = new ArrayList<>();

  public final List<Row> rows = new ArrayList<>();

  /** Not something that a gateway keeps: the record that the checks read. */
  public final List<TurnRecord> runs = new ArrayList<>();

  /** The turn that has begun and not ended. One that is found at a cold resume was cut off. */
  TurnRecord unfinished;

  public ToolCallFinder.OpenCall openCall;

  /** Not something that a gateway serves: the text of every row that was ever said. */
  public final List<String> said = new ArrayList<>();

  /** The canonical gateway's queue, with every prompt that it has ever taken. */
  public final List<Admission> admissions = new ArrayList<>();

  /** How many of those have begun. */
  public long generation;

  /** How often the chat has been changed other than by a turn. */
  public long revision;

  public String model = "";
  public String title = "";
  public String source = "tui";
  public boolean pinned;
  public boolean archived;

  /** Whether a call that an abandoned socket delivered late has ever taken the stream. */
  public boolean stolen;

  public StoredChat(String id) {
    ids.add(id);
  }

  String id() {
    return ids.getLast();
  }

  public List<Row> shownRows() {
    return rows.stream().filter(Row::isShown).toList();
  }

  /** Returns whether a crash has left a turn that a gateway may still act on. */
  public boolean isCutOff() {
    return unfinished != null
        || admissions.stream().anyMatch(it -> it.status != Admission.Status.TERMINAL);
  }

  /** Removes the last prompt and all that follows it. */
  public void undo() {
    int prompt = rows.stream().map(Row::role).toList().lastIndexOf("user");
    if (prompt >= 0 && !rows.get(prompt).isSummary()) {
      rows.subList(prompt, rows.size()).clear();
      revision++;
    }
  }
}
