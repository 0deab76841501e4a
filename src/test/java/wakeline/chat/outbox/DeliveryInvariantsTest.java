package wakeline.chat.outbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.ChatSnapshot;
import wakeline.chat.model.Entry;
import wakeline.chat.model.GatewayChat;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.OutboxMessage.State;
import wakeline.chat.model.Receipts;
import wakeline.chat.model.TestHistories;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnResult;
import wakeline.chat.model.Usage;
import wakeline.chat.outbox.DeliveryEffect.ClearStaged;
import wakeline.chat.outbox.DeliveryEffect.Delete;
import wakeline.chat.outbox.DeliveryEffect.DeleteUpload;
import wakeline.chat.outbox.DeliveryEffect.Insert;
import wakeline.chat.outbox.DeliveryEffect.Reply;
import wakeline.chat.outbox.DeliveryEffect.SaveRelease;
import wakeline.chat.outbox.DeliveryEffect.SaveWithdrawal;
import wakeline.chat.outbox.DeliveryEffect.Start;
import wakeline.chat.outbox.DeliveryEffect.TrackWrite;
import wakeline.chat.outbox.DeliveryEffect.Update;
import wakeline.chat.outbox.DeliveryEffect.Write;
import wakeline.chat.outbox.DeliveryInput.Add;
import wakeline.chat.outbox.DeliveryInput.Advance;
import wakeline.chat.outbox.DeliveryInput.CancelHold;
import wakeline.chat.outbox.DeliveryInput.FromPhase;
import wakeline.chat.outbox.DeliveryInput.Hold;
import wakeline.chat.outbox.DeliveryInput.LinkChanged;
import wakeline.chat.outbox.DeliveryInput.Release;
import wakeline.chat.outbox.DeliveryInput.ResultCallback;
import wakeline.chat.outbox.DeliveryInput.RetryWrite;
import wakeline.chat.outbox.DeliveryInput.SnapshotArrived;
import wakeline.chat.outbox.DeliveryInput.TurnEnded;
import wakeline.chat.outbox.DeliveryInput.Withdraw;
import wakeline.chat.outbox.DeliveryInput.Written;
import wakeline.chat.outbox.DeliveryPhase.Answered;
import wakeline.chat.outbox.DeliveryPhase.AttemptSaved;
import wakeline.chat.outbox.DeliveryPhase.BackingOff;
import wakeline.chat.outbox.DeliveryPhase.Done;
import wakeline.chat.outbox.DeliveryPhase.Failed;
import wakeline.chat.outbox.DeliveryPhase.Idle;
import wakeline.chat.outbox.DeliveryPhase.Located;
import wakeline.chat.outbox.DeliveryPhase.Locating;
import wakeline.chat.outbox.DeliveryPhase.Pinging;
import wakeline.chat.outbox.DeliveryPhase.Pong;
import wakeline.chat.outbox.DeliveryPhase.Report;
import wakeline.chat.outbox.DeliveryPhase.SavingAttempt;
import wakeline.chat.outbox.DeliveryPhase.SavingStaged;
import wakeline.chat.outbox.DeliveryPhase.Staging;
import wakeline.chat.outbox.DeliveryPhase.Submitting;
import wakeline.chat.outbox.DeliveryPhase.TransferFailed;
import wakeline.chat.outbox.DeliveryPhase.Unstaging;
import wakeline.chat.outbox.DeliveryPhase.Uploaded;
import wakeline.chat.outbox.DeliveryPhase.Uploading;
import wakeline.chat.port.RemoteChat.Accepted;
import wakeline.chat.port.RemoteChat.MayHaveArrived;
import wakeline.chat.port.RemoteChat.NotTaken;
import wakeline.chat.port.RemoteChat.Refused;
import wakeline.chat.port.RemoteChat.SubmitResult;
import wakeline.link.PingAck;
import wakeline.store.StoreResult;

/**
 * Feeds the machine seeded random inputs, between a store that fails and a gateway that forgets.
 */
class DeliveryInvariantsTest {
  private static final Instant START = Instant.parse("2026-03-01T12:00:00Z");

  @Test
  void noMessageIsLostDoubledOrGivenAnothersImage() {
    Set<State> reached = EnumSet.noneOf(State.class);
    Set<Class<?>> phases = new HashSet<>();
    for (int seed = 0; seed < 1_000; seed++) {
      try {
        new Trial(seed, reached, phases).play();
      } catch (AssertionError e) {
        throw new AssertionError("seed " + seed + ": " + e.getMessage(), e);
      }
    }

    // The trials prove nothing unless they reach every state and start every phase but Idle.
    assertThat(reached).containsExactlyInAnyOrder(State.values());
    assertThat(phases).hasSize(10);
  }

  private static final class Trial {
    private final RandomGenerator random;
    private final Set<State> reached;
    private final Set<Class<?>> phases;
    private final boolean receipts;
    private Duration elapsed = Duration.ZERO;
    private boolean calm;
    private int names;

    // The process, which a crash resets.
    private DeliveryState state = DeliveryState.restored(List.of(), List.of());
    private final Queue<Runnable> writes = new ArrayDeque<>();
    private final Queue<Runnable> callbacks = new ArrayDeque<>();
    private boolean current;
    private int awaitedReplies;

    // The store.
    private final Map<String, OutboxMessage> stored = new LinkedHashMap<>();
    private List<String> storedStaged = List.of();

    // The gateway.
    private final List<Entry> history = new ArrayList<>();
    private final Set<String> submissionIds = new HashSet<>();
    private final Set<String> staged = new LinkedHashSet<>();
    private final List<OutboxMessage> inNetwork = new ArrayList<>();
    private OutboxMessage running;
    private TurnEnding lastEnding = TurnEnding.ANSWERED;

    // The record that the checks read.
    private final Set<String> owed = new HashSet<>();
    private final Set<String> mustNotRun = new HashSet<>();

    Trial(int seed, Set<State> reached, Set<Class<?>> phases) {
      this.random = new SplittableRandom(seed);
      this.reached = reached;
      this.phases = phases;
      this.receipts = seed % 2 == 0;
    }

    void play() {
      for (int step = 0; step < 300; step++) {
        int roll = random.nextInt(100);
        if (roll < 8) {
          actAsUser();
        } else if (roll == 8) {
          crash();
        } else if (roll == 9) {
          current = false;
          feed(new LinkChanged());
        } else {
          proceed();
        }
      }
      calm = true;
      for (int step = 0; step < 20_000 && !isSettled(); step++) {
        state
            .head()
            .filter(it -> it.state().needsUser() && writes.isEmpty())
            .ifPresent(this::release);
        proceed();
      }
      assertThat(isSettled()).as("settled: %s", state).isTrue();
      assertThat(owed).as("lost").isEmpty();
      assertThat(awaitedReplies).as("requests with no reply").isZero();
    }

    private boolean isSettled() {
      return stored.isEmpty() && state.messages().isEmpty() && writes.isEmpty() && !state.hasWork();
    }

    private void actAsUser() {
      if (state.messages().isEmpty() || random.nextInt(4) == 0) {
        var image = new Attachment(name(), "a.png", "image/png", 1, "");
        var file = new Attachment(name(), "a.txt", "text/plain", 1, "");
        OutboxMessage message = OutboxMessage.waiting(name(), name(), START.plus(elapsed));
        feed(
            new Add(
                message.withAttachments(
                    Stream.of(image, file).filter(_ -> random.nextBoolean()).toList()),
                reply()));
        return;
      }
      OutboxMessage message = state.messages().get(random.nextInt(state.messages().size()));
      switch (random.nextInt(5)) {
        case 0 -> feed(new Hold(message.id()));
        case 1 -> feed(new CancelHold(message.id()));
        case 2 -> feed(new Withdraw(message.id(), reply()));
        default -> release(message);
      }
    }

    private void release(OutboxMessage message) {
      feed(new Release(message.id(), message.text(), reply()));
    }

    private ResultCallback reply() {
      awaitedReplies++;
      return _ -> awaitedReplies--;
    }

    private void crash() {
      state = DeliveryState.restored(List.copyOf(stored.values()), storedStaged);
      writes.clear();
      callbacks.clear();
      current = false;
      awaitedReplies = 0;
    }

    private void proceed() {
      elapsed =
          elapsed.plusMillis(random.nextInt(!calm && random.nextInt(200) == 0 ? 7_200_000 : 500));
      switch (random.nextInt(9)) {
        case 0, 1, 2 -> Optional.ofNullable(writes.poll()).ifPresent(Runnable::run);
        case 3, 4 -> Optional.ofNullable(callbacks.poll()).ifPresent(Runnable::run);
        case 5 -> {
          endTurn();
          if (!inNetwork.isEmpty() && random.nextInt(8) == 0) {
            arrive(inNetwork.removeFirst());
          }
        }
        case 6 -> takeSnapshot();
        default -> feed(new Advance());
      }
    }

    private void endTurn() {
      if (running != null) {
        history.add(new Entry.Prompt(running.text()));
        history.add(new Entry.Reply("done"));
        lastEnding = !receipts && fails() ? TurnEnding.CUT_OFF : TurnEnding.ANSWERED;
        running = null;
      }
    }

    /** Like the chat, this takes no snapshot around a submit. */
    private void takeSnapshot() {
      if (state.isSubmitting()) {
        return;
      }
      Map<String, Receipts.Stage> stages =
          running == null ? Map.of() : Map.of(running.submissionId(), Receipts.Stage.RUNNING);
      var snapshot =
          new GatewayChat(
              new ChatSnapshot(
                  new ChatIds("stored", "live"),
                  "",
                  running != null,
                  running == null
                      ? null
                      : new ChatSnapshot.Inflight(running.text(), "", Optional.empty(), ""),
                  "",
                  "",
                  List.of(),
                  receipts ? new Receipts(stages, null) : null,
                  Usage.UNKNOWN),
              TestHistories.rows(history));
      current = true;
      feed(new SnapshotArrived(snapshot));
      state
          .head(State.ACCEPTED)
          .filter(_ -> running == null)
          .ifPresent(
              it -> feed(new TurnEnded(new TurnResult(it.text(), lastEnding, "", ""), snapshot)));
    }

    private void feed(DeliveryInput input) {
      var status =
          new ChatStatus(
              current,
              current && running == null,
              SendPause.NONE,
              receipts,
              !receipts,
              "live",
              "/work",
              TestHistories.rows(history));
      var now = new DeliveryMachine.Time(START.plus(elapsed), elapsed);
      DeliveryMachine.Step step = DeliveryMachine.step(state, input, status, now);
      assertThat(DeliveryMachine.step(state, input, status, now)).as("a pure step").isEqualTo(step);
      state = step.state();
      state.messages().forEach(message -> reached.add(message.state()));
      step.effects().forEach(this::perform);
    }

    private void perform(DeliveryEffect effect) {
      switch (effect) {
        case Start(long number, DeliveryPhase phase) ->
            start(phase, it -> feed(new FromPhase(number, it)));
        case Write write -> writes.add(() -> feed(new Written(write, write(write))));
        case TrackWrite(String id, StoreResult.Failed<OutboxMessage> failure) ->
            callbacks.add(() -> feed(new RetryWrite(id, failure)));
        case ClearStaged _ -> writes.add(() -> storedStaged = fails() ? storedStaged : List.of());
        case DeleteUpload(String handle) ->
            assertThat(staged).as("deleted while staged").doesNotContain(handle);
        case Reply reply -> reply.done().accept(reply.result());
        default -> {}
      }
    }

    private StoreResult<OutboxMessage> write(Write write) {
      if (fails()) {
        return new StoreResult.Failed<>("The disk is full.");
      }
      return switch (write) {
        case Insert(OutboxMessage message, ResultCallback _) -> {
          owed.add(message.id());
          stored.put(message.id(), message);
          yield new StoreResult.Ok<>(message);
        }
        case Update(OutboxMessage message) -> update(message);
        case SaveRelease(OutboxMessage before, OutboxMessage after, ResultCallback _) -> {
          // Only the user's Send again, for a message that has been sent, allows a second run.
          if (before.state() != State.HELD) {
            mustNotRun.remove(before.id());
            block(before);
          }
          yield update(after);
        }
        case SaveWithdrawal(OutboxMessage message, ResultCallback _) -> {
          owed.remove(message.id());
          mustNotRun.add(message.id());
          block(message);
          yield delete(message);
        }
        case Delete(OutboxMessage message) -> delete(message);
      };
    }

    /** The chat blocks an attempt that the user has replaced or discarded. */
    private void block(OutboxMessage attempt) {
      inNetwork.removeIf(it -> it.id().equals(attempt.id()));
    }

    private StoreResult<OutboxMessage> update(OutboxMessage message) {
      return stored.replace(message.id(), message) == null
          ? new StoreResult.Failed<>("No such row.")
          : new StoreResult.Ok<>(message);
    }

    private StoreResult<OutboxMessage> delete(OutboxMessage message) {
      stored.remove(message.id());
      return new StoreResult.Ok<>(message);
    }

    /** A cancelled phase reports too, so that the machine has to drop its report. */
    private void start(DeliveryPhase phase, Consumer<Report> report) {
      phases.add(phase.getClass());
      boolean fails = fails();
      var failure = new Failed("It failed.", random.nextInt(4) == 0);
      Consumer<Report> later = it -> callbacks.add(() -> report.accept(fails ? failure : it));
      switch (phase) {
        case Idle _ -> throw new AssertionError("Idle has no work.");
        case Uploading _ -> later.accept(new Uploaded(name()));
        case Locating it ->
            later.accept(
                new Located(
                    it.target().files().stream()
                        .map(
                            file ->
                                file.isImage() || random.nextBoolean()
                                    ? file
                                    : file.withHandle(name()))
                        .toList()));
        case SavingStaged it ->
            writes.add(
                () -> {
                  storedStaged = fails ? storedStaged : it.handles();
                  report.accept(fails ? failure : new Done());
                });
        case Staging it -> {
          assertThat(storedStaged).as("saved before it is staged").isEqualTo(it.handles());
          staged.addAll(it.handles());
          later.accept(new Done());
        }
        case Unstaging it -> {
          staged.removeIf(handle -> !fails && it.handles().contains(handle));
          later.accept(new Done());
        }
        case Pinging _ -> later.accept(new Pong(new PingAck(1, START), name()));
        case SavingAttempt it ->
            writes.add(
                () -> {
                  boolean saved = !fails && update(it.message()) instanceof StoreResult.Ok;
                  report.accept(saved ? new AttemptSaved(!fails()) : failure);
                });
        case Submitting it -> {
          SubmitResult result = submit(it.message(), it.repeat());
          callbacks.add(
              () -> {
                current = false;
                report.accept(new Answered(result));
              });
        }
        case TransferFailed _, BackingOff _ -> callbacks.add(() -> report.accept(new Done()));
      }
    }

    private SubmitResult submit(OutboxMessage message, boolean repeat) {
      assertThat(state.head()).as("out of order").contains(message);
      if (!repeat) {
        assertThat(running).as("interrupts a turn").isNull();
        assertThat(stored.get(message.id())).as("saved before it is sent").isEqualTo(message);
      }
      if (fails()) {
        return random.nextBoolean() ? new NotTaken() : new Refused("No.");
      }
      if (fails()) {
        inNetwork.add(message);
        return new MayHaveArrived();
      }
      arrive(message);
      return fails() ? new MayHaveArrived() : new Accepted(false);
    }

    private void arrive(OutboxMessage message) {
      if (!receipts || submissionIds.add(message.submissionId())) {
        assertThat(mustNotRun.add(message.id())).as("may run: %s", message).isTrue();
        assertThat(staged)
            .as("the images of %s", message)
            .containsExactlyElementsOf(
                message.attachments().stream()
                    .filter(file -> file.isImage() && !receipts)
                    .map(Attachment::handle)
                    .toList());
        staged.clear();
        owed.remove(message.id());
        running = message;
      }
    }

    private boolean fails() {
      return !calm && random.nextInt(6) == 0;
    }

    private String name() {
      return "n" + ++names;
    }
  }
}
