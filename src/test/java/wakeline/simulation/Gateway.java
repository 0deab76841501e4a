package wakeline.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import wakeline.loop.FakeLoop;

/** A simulated Hermes: its database, its settings, and whichever process is serving them. */
final class Gateway {
  /**
   * The two generations of {@code hermes serve}, and the listener inside {@code hermes gateway}.
   */
  enum Dialect {
    OLD,
    STANDALONE,
    CANONICAL
  }

  /** A command that was let run, and the socket that said yes. */
  record Consent(String command, Wire wire) {}

  final List<StoredChat> chats = new ArrayList<>();
  final List<Consent> consents = new ArrayList<>();

  /** The staged images that went with each prompt. */
  final List<List<String>> imagesTaken = new ArrayList<>();

  /** Why files are turned down, or empty. */
  String refusesFiles = "";

  /** Told of each {@code prompt.submit} that is taken. */
  Consumer<JsonNode> onAdmit = _ -> {};

  /** Told of the {@code prompt.submit} of each lost turn that is let go. */
  Consumer<JsonNode> onResolve = _ -> {};

  /**
   * Told of each call that breaks Hermes's contract. It fails the test, so no fallback hides it.
   */
  Consumer<JsonNode> onBadCall = call -> Broken.unless(false, "made a call that is refused", call);

  /** Whether turns follow the script of the rig's model, which the contract suite expects. */
  boolean followsModelScript;

  /** While set, {@code hermes serve} answers each submit with error 4090 and this reason. */
  String ownerRefusal = "";

  /** What the next process speaks. */
  Dialect installed;

  /** Whether a canonical gateway stores a prompt's submission id in its row, as later ones do. */
  boolean stampsRows = true;

  /** The one profile that a canonical gateway serves, as calls must name it. */
  String profile = "";

  Duration approvedCommandTakes = Duration.ofMillis(50);
  int replayed = 512;
  boolean rerunsAfterCrash = true;
  boolean interruptsOrphans;

  private final FakeLoop time;
  private final RandomGenerator random;
  private Dialect dialect;
  private HermesProcess process;
  private int names;

  Gateway(FakeLoop time, RandomGenerator random, Dialect dialect) {
    this.time = time;
    this.random = random;
    this.installed = dialect;
    start();
  }

  void start() {
    dialect = installed;
    var loop = new ProcessLoop(time);
    process =
        dialect == Dialect.CANONICAL
            ? new CanonicalProcess(this, loop)
            : new GatewayProcess(this, loop);
  }

  HermesProcess process() {
    return process;
  }

  /** The live chats of {@code hermes serve}. */
  List<Session> sessions() {
    return ((GatewayProcess) process).sessions();
  }

  boolean isUp() {
    return process.loop().isAlive();
  }

  boolean isOld() {
    return dialect == Dialect.OLD;
  }

  Optional<StoredChat> find(String anyId) {
    return chats.stream().filter(chat -> chat.ids.contains(anyId)).findFirst();
  }

  List<Run> runs() {
    return chats.stream().flatMap(chat -> chat.runs.stream()).toList();
  }

  String newName(String prefix) {
    return prefix + ++names;
  }

  /** How long another of Hermes's threads takes, so that events and replies pass each other. */
  Duration moment() {
    return Duration.ofMillis(random.nextBoolean() ? 0 : random.nextInt(60));
  }
}
