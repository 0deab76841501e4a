package wakeline.simulation.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import wakeline.hermes.chat.serve.ToolCallFinder;
import wakeline.loop.FakeLoop;
import wakeline.simulation.InvariantViolation;
import wakeline.simulation.ProcessLoop;
import wakeline.simulation.SimulatedSocket;

/** A simulated Hermes: its database, its settings, and whichever process is serving them. */
public final class SimulatedGateway {
  /**
   * The two generations of {@code hermes serve}, and the listener inside {@code hermes gateway}.
   */
  public enum Dialect {
    OLD,
    STANDALONE,
    CANONICAL
  }

  /** A command that was let run, and the socket that said yes. */
  public record Consent(String command, SimulatedSocket socket) {}

  public final List<StoredChat> chats = new ArrayList<>();
  public final List<Consent> consents = new ArrayList<>();

  /** The frames of the queued prompts that a Stop has dropped. */
  public final List<JsonNode> droppedByStop = new ArrayList<>();

  /** The staged images that went with each prompt. */
  public final List<List<String>> imagesTaken = new ArrayList<>();

  /** Why files are turned down, or empty. */
  public String refusesFiles = "";

  /** Told of each {@code prompt.submit} that is taken. */
  public Consumer<JsonNode> onAdmit = _ -> {};

  /** Told of the {@code prompt.submit} of each lost turn that is let go. */
  public Consumer<JsonNode> onResolve = _ -> {};

  /**
   * Told of each call that breaks Hermes's contract. It fails the test, so no fallback hides it.
   */
  public Consumer<JsonNode> onBadCall =
      call -> InvariantViolation.check(false, "made a call that is refused", call);

  /** Whether turns follow the script of the rig's model, which the contract suite expects. */
  boolean followsModelScript;

  /** While set, {@code hermes serve} answers each submit with error 4090 and this reason. */
  public String ownerRefusal = "";

  /** What the next process speaks. */
  public Dialect installed;

  /** Whether a canonical gateway stores a prompt's submission id in its row, as later ones do. */
  public boolean stampsRows = true;

  /** The one profile that a canonical gateway serves, as calls must name it. */
  public String profile = "";

  public Duration approvedCommandTakes = Duration.ofMillis(50);
  public int replayed = 512;
  public boolean rerunsAfterCrash = true;
  public boolean interruptsOrphans;

  private final FakeLoop time;
  private final RandomGenerator random;
  private Dialect dialect;
  private SimulatedProcess process;
  private int names;
  private long rowIds;
  private long clockReadings;

  public SimulatedGateway(FakeLoop time, RandomGenerator random, Dialect dialect) {
    this.time = time;
    this.random = random;
    this.installed = dialect;
    start();
  }

  public void start() {
    dialect = installed;
    var loop = new ProcessLoop(time);
    process =
        dialect == Dialect.CANONICAL
            ? new CanonicalProcess(this, loop)
            : new ServeProcess(this, loop);
  }

  public SimulatedProcess process() {
    return process;
  }

  /** The live chats of {@code hermes serve}. */
  public List<ServeSession> sessions() {
    return ((ServeProcess) process).sessions();
  }

  public boolean isUp() {
    return process.loop().isAlive();
  }

  public boolean isOld() {
    return dialect == Dialect.OLD;
  }

  public Optional<StoredChat> find(String anyId) {
    return chats.stream().filter(chat -> chat.ids.contains(anyId)).findFirst();
  }

  public List<TurnRecord> runs() {
    return chats.stream().flatMap(chat -> chat.runs.stream()).toList();
  }

  public StoredChat.Row store(StoredChat chat, String role, String text, String kind) {
    return store(chat, role, text, kind, null, "");
  }

  StoredChat.Row store(
      StoredChat chat,
      String role,
      String text,
      String kind,
      ToolCallFinder.OpenCall call,
      String result) {
    chat.rows.add(new StoredChat.Row(++rowIds, now(), role, text, kind, call, result));
    chat.said.add(text);
    process.announceChange();
    return chat.rows.getLast();
  }

  /** Stores turns that ran while no client of this process was watching. */
  public void addTurns(StoredChat chat, int turns) {
    for (int turn = 0; turn < turns; turn++) {
      store(chat, "user", newName("question "), "");
      store(chat, "assistant", newName("answer "), "");
    }
    chat.revision++;
  }

  /** Stores a chat of one turn that no client of this process has seen. */
  public StoredChat addChat(String id, String source) {
    var chat = new StoredChat(id);
    chat.source = source;
    chats.add(chat);
    addTurns(chat, 1);
    return chat;
  }

  /** Stores a copy of a chat, whose rows have new ids and times. */
  StoredChat branch(StoredChat parent) {
    var copy = new StoredChat(newName("branch"));
    chats.add(copy);
    parent.rows.forEach(
        row -> store(copy, row.role(), row.text(), row.kind(), row.call(), row.result()));
    return copy;
  }

  /**
   * Summarizes all but the first and the last rows, which get new ids. Old Hermes also gives them a
   * new time, and serves the summarized rows no more.
   */
  public void compact(StoredChat chat, int head, int tail) {
    List<StoredChat.Row> before = List.copyOf(chat.rows);
    int kept = before.size() - tail;
    while (kept > 0 && !before.get(kept).role().equals("user")) {
      kept--;
    }
    if (kept <= head
        || before.get(head).role().equals("tool")
        || before.stream().skip(kept).anyMatch(StoredChat.Row::isSummary)) {
      return;
    }
    chat.rows.clear();
    before.stream().limit(head).forEach(row -> chat.rows.add(copy(row)));
    if (!isOld()) {
      chat.rows.addAll(before.subList(head, kept));
    }
    store(chat, "user", newName("summary "), "summary");
    before.stream().skip(kept).forEach(row -> chat.rows.add(copy(row)));
    chat.revision++;
  }

  private StoredChat.Row copy(StoredChat.Row row) {
    return row.copy(++rowIds, isOld() ? now() : row.time());
  }

  /** Answers a GET. The result is empty for a 404. */
  public Optional<JsonNode> get(String pathAndQuery) {
    URI uri = URI.create(pathAndQuery);
    List<String> path = List.of(uri.getPath().split("/"));
    if (path.get(2).equals("config") || path.get(2).equals("status")) {
      long timeout = SimulatedAgent.ANSWER_TIMEOUT.toSeconds();
      return Optional.of(
          SimulatedJson.parse(
              "{\"approvals\":{\"timeout\":%d},\"agent\":{\"clarify_timeout\":%d}}"
                  .formatted(timeout, timeout)));
    }
    InvariantViolation.check(path.get(2).equals("sessions"), "asked for an unknown route", uri);
    if (path.size() == 3) {
      return Optional.of(ListFormats.byRest(chats, parameters(uri), isOld()));
    }
    return find(path.get(3))
        .map(
            chat ->
                path.size() == 4
                    ? SimulatedJson.object().put("message_count", chat.rows.size())
                    : HistoryFormats.restPage(chat, parameters(uri), isOld()));
  }

  private static Map<String, String> parameters(URI uri) {
    return Stream.of(uri.getQuery().split("&"))
        .map(pair -> pair.split("=", 2))
        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
  }

  /** Returns the time in seconds. A real clock never gives the same reading twice. */
  double now() {
    return time.wall().toEpochMilli() / 1e3 + ++clockReadings / 1e5;
  }

  public String newName(String prefix) {
    return prefix + ++names;
  }

  /** How long another of Hermes's threads takes, so that events and replies pass each other. */
  Duration moment() {
    return Duration.ofMillis(random.nextBoolean() ? 0 : random.nextInt(60));
  }
}
