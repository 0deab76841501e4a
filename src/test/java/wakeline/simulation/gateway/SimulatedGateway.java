package wakeline.simulation.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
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

  public String newName(String prefix) {
    return prefix + ++names;
  }

  /** How long another of Hermes's threads takes, so that events and replies pass each other. */
  Duration moment() {
    return Duration.ofMillis(random.nextBoolean() ? 0 : random.nextInt(60));
  }
}
