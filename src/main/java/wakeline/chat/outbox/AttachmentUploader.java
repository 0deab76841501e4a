package wakeline.chat.outbox;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.ChatRecord;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.OutboxMessage.State;
import wakeline.chat.port.ChatContext;
import wakeline.chat.port.RemoteChat;
import wakeline.link.CallResult;
import wakeline.loop.Cancellable;
import wakeline.net.ConnectFailure;
import wakeline.store.StoreResult;

/**
 * Gets one chat's attachments in place, so that {@link MessageSender} can send their message.
 *
 * <p>A staged image goes with the chat's next prompt, whichever that is. So its handle is on disk
 * before it is staged, and stays there until the gateway has confirmed taking it off. Until then no
 * other message may go, and the same one goes only after that and a new staging.
 */
public final class AttachmentUploader {
  private static final Duration RETRY_DELAY = Duration.ofSeconds(2);
  private static final int MOST_TRIES = 3;

  /** The files that are in place, on this stay of the chat in the gateway's memory. */
  private record Ready(List<Attachment> files, String liveId) {
    static final Ready NONE = new Ready(List.of(), "");
  }

  /** One step under way. Whatever a step reports after it was dropped is ignored. */
  private static final class Step {
    private final String messageId;
    private Cancellable work = Cancellable.NONE;
    private String note = "";

    Step(String messageId) {
      this.messageId = messageId;
    }
  }

  private final ChatContext context;
  private final Supplier<ChatRecord> chat;
  private final RemoteChat remote;
  private final Outbox outbox;
  private final Runnable changed;

  /** The handles of the copies that were uploaded here, and that no prompt can have taken. */
  private final Set<String> unsent = new HashSet<>();

  private List<String> staged;
  private Ready ready = Ready.NONE;
  private Optional<Step> step = Optional.empty();
  private int failures;

  public AttachmentUploader(
      ChatContext context,
      Supplier<ChatRecord> chat,
      RemoteChat remote,
      Outbox outbox,
      List<String> staged,
      Runnable changed) {
    this.context = context;
    this.chat = chat;
    this.remote = remote;
    this.outbox = outbox;
    this.staged = staged;
    this.changed = changed;
  }

  public String note() {
    return step.map(it -> it.note).orElse("");
  }

  /** Whether a prompt written now would take this message's attachments, and no others. */
  public boolean clears(OutboxMessage message) {
    return step.isEmpty()
        && (message.attachments().isEmpty() ? staged.isEmpty() : isReady(message));
  }

  /** While a prompt may be on its way or may run, the images are its own. */
  public boolean hasLeftovers() {
    return !staged.isEmpty() && outbox.head().filter(it -> it.state().mayBeOnGateway()).isEmpty();
  }

  /** Whether the gateway keeps a copy that no message will use. */
  public boolean hasUnusedCopies() {
    return !unusedCopies().isEmpty();
  }

  public void submitted(OutboxMessage message, RemoteChat.SubmitResult submission) {
    distrust();
    if (!(submission instanceof RemoteChat.Refused || submission instanceof RemoteChat.NotTaken)) {
      message.attachments().forEach(file -> unsent.remove(file.handle()));
    }
  }

  /** Whether the gateway has them is no longer known. */
  private void distrust() {
    ready = Ready.NONE;
  }

  public void linkLost() {
    distrust();
    failures = 0;
    drop();
  }

  /** Ends an upload whose message has been held or withdrawn. */
  public void review() {
    if (step.filter(it -> !it.messageId.isEmpty() && waiting(it.messageId).isEmpty()).isPresent()) {
      failures = 0;
      drop();
    }
  }

  /** Takes the next step in an idle chat. {@code next} is the message whose turn it is to go. */
  public void advance(Optional<OutboxMessage> next) {
    for (String handle : unusedCopies()) {
      unsent.remove(handle);
      remote.uploads().delete(handle);
    }
    if (step.isPresent() || next.filter(this::clears).isPresent()) {
      return;
    }
    if (hasLeftovers()) {
      unstage(begin(next.map(OutboxMessage::id).orElse("")));
    } else {
      next.ifPresent(
          message ->
              message.attachments().stream()
                  .filter(file -> file.handle().isEmpty())
                  .findFirst()
                  .ifPresentOrElse(
                      file -> read(begin(message.id()), file),
                      () -> stage(begin(message.id()), message)));
    }
  }

  /** An image that is still staged is in use: the next prompt would look for its file. */
  private List<String> unusedCopies() {
    return unsent.stream().filter(it -> !staged.contains(it) && !isInOutbox(it)).toList();
  }

  private boolean isInOutbox(String handle) {
    return outbox.messages().stream()
        .flatMap(message -> message.attachments().stream())
        .anyMatch(file -> file.handle().equals(handle));
  }

  private void read(Step mine, Attachment file) {
    context.store().extras().content(file, whenSaved(mine, content -> upload(mine, file, content)));
  }

  private void upload(Step mine, Attachment file, byte[] content) {
    mine.note = "Uploading “%s”…".formatted(file.name());
    mine.work =
        remote
            .uploads()
            .upload(
                file,
                content,
                percent -> {
                  mine.note = "Uploading “%s”… %d%%".formatted(file.name(), percent);
                  changed.run();
                },
                whenDone(
                    mine,
                    handle -> {
                      unsent.add(handle);
                      waiting(mine.messageId)
                          .ifPresent(message -> outbox.set(message.uploaded(file, handle)));
                    }));
    changed.run();
  }

  private void stage(Step mine, OutboxMessage message) {
    var target = new Ready(message.attachments(), chat.get().ids().live());
    Consumer<CallResult<Boolean>> done =
        whenDone(
            mine,
            _ -> {
              ready = target;
              failures = 0;
            });
    staged =
        message.attachments().stream()
            .filter(it -> it.isImage() && remote.uploads().stagesImages())
            .map(Attachment::handle)
            .toList();
    context
        .store()
        .extras()
        .saveStaged(
            chat.get().id(), staged, whenSaved(mine, saved -> remote.uploads().stage(saved, done)));
  }

  private void unstage(Step mine) {
    distrust();
    remote
        .uploads()
        .unstage(
            staged,
            whenDone(
                mine,
                _ -> {
                  staged = List.of();
                  // If this fails, the next launch only takes the same images off once more.
                  context.store().extras().saveStaged(chat.get().id(), staged, _ -> {});
                }));
  }

  private <T> Consumer<StoreResult<T>> whenSaved(Step mine, Consumer<T> then) {
    return result -> {
      if (isCurrent(mine)) {
        switch (result) {
          case StoreResult.Done(T value) -> then.accept(value);
          case StoreResult.Failed(String reason) -> failed(mine, reason, true);
        }
      }
    };
  }

  private <T> Consumer<CallResult<T>> whenDone(Step mine, Consumer<T> then) {
    return result -> {
      if (isCurrent(mine)) {
        switch (result) {
          case CallResult.Ok(T value) -> {
            step = Optional.empty();
            then.accept(value);
            changed.run();
          }
          case CallResult.Rejected<T> no -> failed(mine, no.message(), true);
          case CallResult.Failed<T> failure -> failed(mine, failure.message(), true);
          case CallResult.NeverSent<T> _ -> failed(mine, "The link is down.", false);
          case CallResult.MayHaveArrived(ConnectFailure failure) ->
              failed(mine, failure.message(), false);
        }
      }
    };
  }

  /** On a link that stays up, a cause that lasts must not have megabytes sent for ever. */
  private void failed(Step mine, String reason, boolean lasting) {
    if (lasting || ++failures >= MOST_TRIES) {
      waiting(mine.messageId)
          .ifPresent(
              it -> outbox.set(it.withState(State.REFUSED, "An attachment failed. " + reason)));
    }
    mine.note = "An attachment failed, and is tried again. " + reason;
    mine.work =
        context
            .loop()
            .schedule(
                RETRY_DELAY,
                () -> {
                  step = Optional.empty();
                  changed.run();
                });
    changed.run();
  }

  private boolean isReady(OutboxMessage message) {
    return ready.equals(new Ready(message.attachments(), chat.get().ids().live()));
  }

  private Optional<OutboxMessage> waiting(String messageId) {
    return outbox.head().filter(it -> it.id().equals(messageId) && it.state() == State.WAITING);
  }

  private Step begin(String messageId) {
    step = Optional.of(new Step(messageId));
    return step.get();
  }

  private boolean isCurrent(Step mine) {
    return step.equals(Optional.of(mine));
  }

  private void drop() {
    step.ifPresent(it -> it.work.cancel());
    step = Optional.empty();
  }
}
