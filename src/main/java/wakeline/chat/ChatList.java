package wakeline.chat;

import static java.util.Comparator.comparing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import wakeline.chat.DeskStore.Desk;
import wakeline.loop.Published;
import wakeline.loop.Publisher;

/**
 * The chats of one connection: those used here, merged with the gateway's list, and which is open.
 */
final class ChatList implements Chat.Owner, ChatGateway.Listener {
  private static final int AWAY_ITEMS = 50;

  private final ChatServices services;
  private final Listing listing;
  private final Map<String, Chat> chats = new LinkedHashMap<>();
  private final Map<String, Optional<Overview.Row>> rows = new HashMap<>();
  private final Set<String> running = new HashSet<>();
  private final List<Overview.AwayItem> away = new ArrayList<>();
  private final Publisher<Overview> overview = new Publisher<>(Overview.EMPTY);
  private final Publisher<ChatView> view = new Publisher<>(ChatView.NONE);
  private final RunningTurns turns = new RunningTurns();
  private final Attention attention;
  private final Hold hold = new Hold();
  private final Publisher<Composing> composing = new Publisher<>(Composing.NONE);
  private boolean linked;
  private boolean sweeping;
  private String storeProblem = "";

  ChatList(ChatServices services) {
    this.services = services;
    this.attention = new Attention(services.store().desk());
    this.listing = new Listing(services, this::listed);
    services.retries().problem().subscribe(_ -> publishOverview());
  }

  Published<Overview> overview() {
    return overview;
  }

  Published<ChatView> view() {
    return view;
  }

  Published<Composing> composing() {
    return composing;
  }

  RunningTurns turns() {
    return turns;
  }

  Attention attention() {
    return attention;
  }

  Hold hold() {
    return hold;
  }

  void restore(ChatStore.Saved saved, Map<String, Desk> desks) {
    listing.restore(saved.listing());
    for (ChatStore.SavedChat chat : saved.chats()) {
      chat.outbox().forEach(message -> services.journal().delivery(chat.chat().id(), message));
      Desk desk = desks.getOrDefault(chat.chat().id(), Desk.CLEAR);
      add(chat, desk);
      if (desk.unread()) {
        attention.restoreUnread(chat.chat().id());
      }
    }
    sweep(Chat::changed);
  }

  void restoreFailed(String reason) {
    storeProblem = reason;
    publishOverview();
  }

  Optional<Chat> find(String id) {
    return Optional.ofNullable(chats.get(id));
  }

  Optional<Chat> opened() {
    return find(attention.openId());
  }

  Stream<Chat> all() {
    return chats.values().stream();
  }

  /** Opens a new chat, which the gateway hears of only with its first message. */
  String openNew() {
    if (opened().filter(Chat::isUntouched).isPresent()) {
      return attention.openId();
    }
    String id = UUID.randomUUID().toString();
    add(new ChatRecord(id, ChatIds.NONE, "", false, services.loop().wall()));
    open(id);
    return id;
  }

  /** Finds any row of the overview. A chat that was only listed keeps its stored id as ours. */
  Optional<Chat> findOrAddListed(String id) {
    if (!chats.containsKey(id)) {
      listing
          .find(id)
          .ifPresent(
              it -> add(new ChatRecord(id, new ChatIds(id, ""), it.title(), true, it.startedAt())));
    }
    return find(id);
  }

  void refresh(Runnable done) {
    listing.refresh(done);
  }

  void open(String id) {
    findOrAddListed(id)
        .ifPresent(
            chat -> {
              Optional<Chat> previous = opened();
              attention.open(id);
              chat.mirror().refresh();
              previous.ifPresent(this::changed);
            });
  }

  /** Opens the chat that was active last, or an empty one. */
  void openLatest() {
    all()
        .filter(chat -> !chat.isBlank())
        .map(Chat::record)
        .max(comparing(ChatRecord::activeAt))
        .ifPresentOrElse(latest -> open(latest.id()), this::openNew);
  }

  void renamed(Chat chat, String title) {
    chat.retitle(title);
    listing.amend(chat.record().ids().stored(), Optional.of(title));
  }

  /** Forgets a chat that is closed for good. */
  void remove(Chat chat) {
    String id = chat.record().id();
    chat.outbox().messages().forEach(message -> services.journal().left(id, message));
    chat.outbox().forgetUnsaved();
    chats.remove(id);
    rows.remove(id);
    away.removeIf(item -> item.chatId().equals(id));
    listing.amend(chat.record().ids().stored(), Optional.empty());
    if (isOpen(chat)) {
      openLatest();
    }
    publishOverview();
  }

  void dismissAway() {
    away.clear();
    publishOverview();
  }

  @Override
  public void linked() {
    linked = true;
    chats.values().forEach(Chat::linkChanged);
    listing.linked();
  }

  @Override
  public void unlinked() {
    linked = false;
    chats.values().forEach(Chat::linkChanged);
  }

  @Override
  public void chatsChanged() {
    listing.refreshSoon();
  }

  @Override
  public boolean isLinked() {
    return linked;
  }

  @Override
  public boolean isOpen(Chat chat) {
    return chat.record().id().equals(attention.openId());
  }

  @Override
  public boolean lets(Outgoing message) {
    return hold.lets(message);
  }

  @Override
  public void changed(Chat chat) {
    if (!chat.equals(chats.get(chat.record().id()))) {
      return;
    }
    if (isOpen(chat)) {
      composing.set(chat.composing());
      view.set(chat.view());
    }
    // Most changes are tokens, which leave the list as it is.
    Optional<Overview.Row> row =
        chat.isBlank() && !isOpen(chat)
            ? Optional.empty()
            : Optional.of(chat.row(attention.isUnread(chat.record().id())));
    if (!row.equals(rows.put(chat.record().id(), row)) && !sweeping) {
      publishOverview();
    }
    if (chat.mirror().isRunning()) {
      running.add(chat.record().id());
    } else {
      running.remove(chat.record().id());
    }
    turns.update(chat, linked);
    services.gateway().setTurnRunning(!running.isEmpty());
  }

  @Override
  public void missed(Overview.AwayItem item) {
    if (away.size() == AWAY_ITEMS) {
      away.removeFirst();
    }
    away.add(item);
    publishOverview();
  }

  private void add(ChatRecord record) {
    add(new ChatStore.SavedChat(record, "", List.of()), Desk.CLEAR);
  }

  private void add(ChatStore.SavedChat saved, Desk desk) {
    chats.put(saved.chat().id(), new Chat(services, this, saved, desk));
  }

  private void listed() {
    sweep(
        chat -> {
          listing.find(chat.record().ids().stored()).ifPresent(it -> chat.retitle(it.title()));
          changed(chat);
        });
  }

  /** Visits every chat and sorts the list once, not once for each row that changes. */
  void sweep(Consumer<Chat> visit) {
    sweeping = true;
    try {
      chats.values().forEach(visit);
    } finally {
      sweeping = false;
    }
    publishOverview();
  }

  private void publishOverview() {
    Set<String> known =
        all()
            .flatMap(chat -> Stream.of(chat.record().id(), chat.record().ids().stored()))
            .collect(Collectors.toSet());
    Stream<Overview.Row> onlyListed =
        listing.chats().stream()
            .filter(it -> !known.contains(it.storedId()))
            .map(
                it ->
                    new Overview.Row(
                        it.storedId(),
                        it.title(),
                        it.startedAt(),
                        Overview.Activity.IDLE,
                        0,
                        false,
                        false));
    List<Overview.Row> all =
        Stream.concat(rows.values().stream().flatMap(Optional::stream), onlyListed)
            .sorted(comparing(Overview.Row::activeAt).reversed().thenComparing(Overview.Row::id))
            .toList();
    String problem =
        Stream.of(storeProblem, services.retries().problem().get(), listing.problem())
            .filter(it -> !it.isEmpty())
            .findFirst()
            .orElse("");
    overview.set(new Overview(all, List.copyOf(away), problem));
  }
}
