package wakeline.cli.chats;

import java.io.IOException;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import wakeline.chat.ChatSearch;
import wakeline.chat.ChatService;
import wakeline.chat.model.ChatOrigin;
import wakeline.chat.model.ListedChat;
import wakeline.chat.port.ChatListener;
import wakeline.chat.search.SearchHit;
import wakeline.chat.search.SearchQuery;
import wakeline.chat.sqlite.ProcessKind;
import wakeline.chat.view.ChatListState;
import wakeline.cli.common.GatewayOptions;
import wakeline.cli.common.LinkFailures;
import wakeline.cli.common.Terminal;
import wakeline.connection.Connection;
import wakeline.connection.CoreServices;
import wakeline.gateway.LocalEnvironment;
import wakeline.io.Errors;
import wakeline.io.Json;
import wakeline.io.UntrustedText;
import wakeline.io.UserFacingException;
import wakeline.link.CallResult;
import wakeline.store.StoreResult;

/** The {@code wakeline chats} command. */
@Command(
    name = "chats",
    description = {
      "Lists the gateway's chats, the last used first.",
      "Exits 0 if the whole list was printed, and else 1."
    })
public final class ChatsCommand implements Callable<Integer> {
  private static final int MAX_FAILURES = 5;

  private final Terminal terminal;
  @Mixin private final GatewayOptions gatewayOptions;

  @Option(
      names = "--search",
      paramLabel = "WORDS",
      description = "List only the chats whose title or messages hold all these words.")
  private @Nullable String search;

  @Option(names = "--all", description = "Add job runs and archived chats.")
  private boolean all;

  @Option(names = "--json", description = "Print a line of JSON for each chat.")
  private boolean json;

  /** The link's failure, which ends whichever step is being waited for. */
  private final CompletableFuture<String> linkFailure = new CompletableFuture<>();

  public ChatsCommand(Terminal terminal) {
    this.terminal = terminal;
    gatewayOptions = new GatewayOptions(terminal);
  }

  @Override
  public Integer call() {
    gatewayOptions.check();
    Optional<SearchQuery> query = Optional.ofNullable(search).map(SearchQuery::of);
    if (query.filter(SearchQuery::isEmpty).isPresent()) {
      throw gatewayOptions.usageError("--search needs at least one word.");
    }
    try (var environment = new LocalEnvironment(terminal.environment());
        CoreServices core = CoreServices.open(environment.folders(), ProcessKind.READER);
        var connection =
            new Connection(
                core,
                gatewayOptions.openForChat(environment, core.savedConnections()),
                ChatListener.NONE)) {
      core.database().damageReport().ifPresent(terminal::warn);
      var failures =
          new LinkFailures(
              gatewayOptions.signInAdvice(environment), MAX_FAILURES, linkFailure::complete);
      connection.status().subscribe(status -> core.loop().execute(() -> failures.onStatus(status)));
      return list(connection, query);
    } catch (IOException e) {
      terminal.warn(UntrustedText.withoutControls(Errors.message(e)));
      return 1;
    }
  }

  private int list(Connection connection, Optional<SearchQuery> query) throws IOException {
    ChatService chats = connection.chats();
    Set<ChatOrigin.Kind> kinds =
        all
            ? EnumSet.allOf(ChatOrigin.Kind.class)
            : EnumSet.of(ChatOrigin.Kind.OWN, ChatOrigin.Kind.BOT);
    Optional<String> error =
        await(done -> connection.start(() -> chats.listActions().readAll(kinds, done)));
    if (error.isPresent()) {
      throw new UserFacingException(error.get());
    }
    List<ChatSearch.Hits> found =
        query.isPresent() ? search(chats.search(), query.get()) : List.of();
    Set<String> matching =
        found.stream()
            .flatMap(it -> it.all().stream())
            .map(SearchHit::chatId)
            .collect(Collectors.toSet());
    ChatListState state = chats.listState().get();
    state.rows().stream()
        .filter(
            row ->
                query
                    .map(it -> it.matches(row.title()) || matching.contains(row.id()))
                    .orElse(true))
        .flatMap(row -> row.listed().stream())
        .filter(it -> kinds.contains(it.origin().kind()))
        .filter(
            it ->
                it.state() == ListedChat.State.LISTED
                    || (all && it.state() == ListedChat.State.ARCHIVED))
        .distinct()
        .sorted(Comparator.comparing(ListedChat::activeAt).reversed())
        .forEach(this::print);
    if (!state.problem().isEmpty()) {
      throw new UserFacingException(state.problem());
    }
    if (!found.isEmpty() && found.getLast().capped()) {
      throw new UserFacingException(
          "The gateway's search stopped at its limit, so more chats may match. Add a word.");
    }
    if (terminal.out().checkError()) {
      throw new UserFacingException("Standard output could not be written.");
    }
    return 0;
  }

  /** Returns the hits on this computer, and then the gateway's. */
  private List<ChatSearch.Hits> search(ChatSearch chats, SearchQuery query) throws IOException {
    StoreResult<ChatSearch.Hits> here = await(done -> chats.searchHere(query, done));
    CallResult<ChatSearch.Hits> there = await(done -> chats.searchGateway(query, done));
    if (here instanceof StoreResult.Ok(ChatSearch.Hits local)
        && there instanceof CallResult.Ok(ChatSearch.Hits remote)) {
      return List.of(local, remote);
    }
    throw new UserFacingException(
        here instanceof StoreResult.Failed(String reason)
            ? reason
            : "The gateway could not be searched. " + there.problem());
  }

  private <T> T await(Consumer<Consumer<T>> step) throws IOException {
    var result = new CompletableFuture<T>();
    step.accept(result::complete);
    CompletableFuture.anyOf(result, linkFailure).join();
    if (!result.isDone()) {
      throw new UserFacingException(linkFailure.join());
    }
    return result.join();
  }

  private void print(ListedChat chat) {
    String at = chat.activeAt().truncatedTo(ChronoUnit.SECONDS).toString();
    boolean pinned = chat.pin() != ListedChat.Pin.NONE;
    boolean archived = chat.state() == ListedChat.State.ARCHIVED;
    if (json) {
      terminal.print(
          Json.object()
              .put("id", chat.storedId())
              .put("title", chat.title())
              .put("source", chat.origin().source())
              .put("at", at)
              .put("pinned", pinned)
              .put("archived", archived)
              .toString());
    } else {
      String marks = (pinned ? ", pinned" : "") + (archived ? ", archived" : "");
      terminal.print(
          Stream.of(chat.storedId(), at, chat.origin().source() + marks, chat.title())
              .map(UntrustedText::oneLine)
              .collect(Collectors.joining("  ")));
    }
  }
}
