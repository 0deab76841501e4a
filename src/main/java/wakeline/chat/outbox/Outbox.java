package wakeline.chat.outbox;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.ChatRecord;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.outbox.DeliveryEffect.BlockPrompt;
import wakeline.chat.outbox.DeliveryEffect.Cancel;
import wakeline.chat.outbox.DeliveryEffect.ClearStaged;
import wakeline.chat.outbox.DeliveryEffect.Delete;
import wakeline.chat.outbox.DeliveryEffect.DeleteUpload;
import wakeline.chat.outbox.DeliveryEffect.DiscardLostTurn;
import wakeline.chat.outbox.DeliveryEffect.Insert;
import wakeline.chat.outbox.DeliveryEffect.NotifyChanged;
import wakeline.chat.outbox.DeliveryEffect.NotifyRemoved;
import wakeline.chat.outbox.DeliveryEffect.NotifySubmitted;
import wakeline.chat.outbox.DeliveryEffect.Reply;
import wakeline.chat.outbox.DeliveryEffect.SaveRelease;
import wakeline.chat.outbox.DeliveryEffect.SaveWithdrawal;
import wakeline.chat.outbox.DeliveryEffect.Start;
import wakeline.chat.outbox.DeliveryEffect.TrackWrite;
import wakeline.chat.outbox.DeliveryEffect.Update;
import wakeline.chat.outbox.DeliveryEffect.Write;
import wakeline.chat.outbox.DeliveryInput.FromPhase;
import wakeline.chat.outbox.DeliveryInput.RetryWrite;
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
import wakeline.chat.outbox.DeliveryPhase.Progress;
import wakeline.chat.outbox.DeliveryPhase.Report;
import wakeline.chat.outbox.DeliveryPhase.SavingAttempt;
import wakeline.chat.outbox.DeliveryPhase.SavingStaged;
import wakeline.chat.outbox.DeliveryPhase.Staging;
import wakeline.chat.outbox.DeliveryPhase.Submitting;
import wakeline.chat.outbox.DeliveryPhase.TransferFailed;
import wakeline.chat.outbox.DeliveryPhase.Unstaging;
import wakeline.chat.outbox.DeliveryPhase.Uploaded;
import wakeline.chat.outbox.DeliveryPhase.Uploading;
import wakeline.chat.port.ChatContext;
import wakeline.chat.port.ChatStore;
import wakeline.chat.port.RemoteChat;
import wakeline.chat.port.RemoteChat.SubmitResult;
import wakeline.chat.port.Uploads;
import wakeline.link.CallResult;
import wakeline.link.PingAck;
import wakeline.loop.Cancellable;
import wakeline.net.ConnectFailure;
import wakeline.store.StoreResult;

/**
 * Drives one chat's {@link DeliveryMachine}. It keeps the state, performs the effects on the store
 * and the gateway, and feeds their results back. It makes no decision of its own.
 */
public final class Outbox {
  private static final Duration RETRY_DELAY = Duration.ofSeconds(2);
  private static final Report LINK_DOWN = new Failed("The gateway is not connected.", false);

  /** The chat that the outbox belongs to. */
  public interface Owner {
    ChatRecord record();

    ChatStatus status();

    RemoteChat remote();

    /** Queues an evaluation of the chat, which feeds {@link DeliveryInput.Advance}. */
    void changed();

    void onSubmitted(OutboxMessage message, SubmitResult result);

    void blockPrompt(String liveId);

    void discardLostTurn(String submissionId);
  }

  private final ChatContext context;
  private final ChatStore store;
  private final Owner chat;
  private final Queue<DeliveryInput> inputs = new ArrayDeque<>();
  private DeliveryState state;
  private Cancellable phaseWork = Cancellable.NONE;
  private boolean stepping;

  public Outbox(ChatContext context, Owner chat, List<OutboxMessage> saved, List<String> staged) {
    this.context = context;
    this.store = context.store();
    this.chat = chat;
    this.state = DeliveryState.restored(saved, staged);
  }

  public DeliveryState state() {
    return state;
  }

  /** Adds the messages that another process has left, unless they have to wait their turn. */
  public boolean tryAdopt(List<OutboxMessage> left) {
    boolean free = state.canAdopt(left);
    if (free) {
      state = state.withAdopted(left);
    }
    return free;
  }

  /** Steps the machine. An input that an effect raises waits until that step's effects are done. */
  public void feed(DeliveryInput input) {
    context.loop().assertOnLoop();
    inputs.add(input);
    if (stepping) {
      return;
    }
    stepping = true;
    try {
      while (!inputs.isEmpty()) {
        var now = new DeliveryMachine.Time(context.loop().wall(), context.loop().elapsed());
        DeliveryMachine.Step step =
            DeliveryMachine.step(state, inputs.remove(), chat.status(), now);
        if (!step.state().equals(state)) {
          state = step.state();
          chat.changed();
        }
        step.effects().forEach(this::perform);
      }
    } finally {
      stepping = false;
    }
  }

  private void perform(DeliveryEffect effect) {
    switch (effect) {
      case Start(long number, DeliveryPhase phase) ->
          start(phase, report -> feed(new FromPhase(number, report)));
      case Cancel _ -> phaseWork.cancel();
      case Write write -> write(write, result -> feed(new Written(write, result)));
      case TrackWrite(String id, StoreResult<OutboxMessage> result) ->
          context.retries().report(id, result, () -> feed(new RetryWrite(id, result)));
      // If this write fails, the next launch only unstages the same images once more.
      case ClearStaged _ -> store.saveStaged(chatId(), List.of(), _ -> {});
      case DeleteUpload(String handle) -> uploads().delete(handle);
      case BlockPrompt(String liveId) -> chat.blockPrompt(liveId);
      case DiscardLostTurn(String submissionId) -> chat.discardLostTurn(submissionId);
      case NotifyChanged it -> context.listener().onMessageChanged(chatId(), it.message());
      case NotifyRemoved it -> context.listener().onMessageRemoved(chatId(), it.message());
      case NotifySubmitted it -> chat.onSubmitted(it.message(), it.result());
      case Reply it -> it.done().accept(it.result());
    }
  }

  private void write(Write write, Consumer<StoreResult<OutboxMessage>> done) {
    switch (write) {
      case Insert it -> store.enqueue(chat.record(), it.message(), done);
      case Update it -> store.update(chat.record(), it.message(), done);
      case SaveRelease it -> store.update(chat.record(), it.after(), done);
      case SaveWithdrawal it -> store.remove(it.message(), done);
      case Delete it -> store.remove(it.message(), done);
    }
  }

  private void start(DeliveryPhase phase, Consumer<Report> report) {
    phaseWork = Cancellable.NONE;
    switch (phase) {
      case Idle _ -> {}
      case Uploading it -> upload(it.file(), report);
      case Locating it ->
          uploads().locate(it.target().files(), gatewayCallback(report, Located::new));
      case SavingStaged it ->
          store.saveStaged(chatId(), it.handles(), storeCallback(report, _ -> new Done()));
      case Staging it -> uploads().stage(it.handles(), gatewayCallback(report, _ -> new Done()));
      case Unstaging it ->
          uploads().unstage(it.handles(), gatewayCallback(report, _ -> new Done()));
      case Pinging _ -> context.gateway().ping(ack -> report.accept(pong(ack)));
      case SavingAttempt(OutboxMessage message, PingAck ack) ->
          store.update(
              chat.record(),
              message,
              storeCallback(report, _ -> new AttemptSaved(context.gateway().isFresh(ack))));
      case Submitting(OutboxMessage it, boolean _) ->
          chat.remote()
              .submit(
                  it.text(),
                  it.attachments(),
                  it.submissionId(),
                  result -> report.accept(new Answered(result)));
      case TransferFailed _, BackingOff _ ->
          phaseWork = context.loop().schedule(RETRY_DELAY, () -> report.accept(new Done()));
    }
  }

  private void upload(Attachment file, Consumer<Report> report) {
    DeliveryPhase phase = state.phase();
    long number = state.phaseNumber();
    IntConsumer progress = percent -> report.accept(new Progress(percent));
    Consumer<StoreResult<byte[]>> onRead =
        result -> {
          switch (result) {
            case StoreResult.Failed(String reason) -> report.accept(new Failed(reason, true));
            case StoreResult.Ok(byte[] content) -> {
              // The upload may have been cancelled while the file was read.
              if (state.phaseNumber() == number && state.phase().equals(phase)) {
                phaseWork =
                    uploads()
                        .upload(
                            file,
                            content,
                            progress,
                            gatewayCallback(report, handle -> uploaded(file, handle, content)));
              }
            }
          }
        };
    store.loadContent(file, onRead);
  }

  private Report uploaded(Attachment file, String handle, byte[] content) {
    if (file.isImage()) {
      context.files().onUploaded(chatId(), handle, content);
    }
    return new Uploaded(handle);
  }

  private static Report pong(Optional<PingAck> ack) {
    return ack.isPresent() ? new Pong(ack.get(), UUID.randomUUID().toString()) : LINK_DOWN;
  }

  private static <T> Consumer<StoreResult<T>> storeCallback(
      Consumer<Report> report, Function<T, Report> onSuccess) {
    return result ->
        report.accept(
            switch (result) {
              case StoreResult.Ok(T value) -> onSuccess.apply(value);
              case StoreResult.Failed(String reason) -> new Failed(reason, true);
            });
  }

  private static <T> Consumer<CallResult<T>> gatewayCallback(
      Consumer<Report> report, Function<T, Report> onSuccess) {
    return result ->
        report.accept(
            switch (result) {
              case CallResult.Ok(T value) -> onSuccess.apply(value);
              case CallResult.Rejected<T> rejected -> new Failed(rejected.message(), true);
              case CallResult.Failed<T> failed -> new Failed(failed.message(), true);
              case CallResult.NeverSent<T> _ -> LINK_DOWN;
              case CallResult.MayHaveArrived(ConnectFailure failure) ->
                  new Failed(failure.message(), false);
            });
  }

  private Uploads uploads() {
    return chat.remote().uploads();
  }

  private String chatId() {
    return chat.record().id();
  }
}
