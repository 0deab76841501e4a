package wakeline.demo.chat;

import static wakeline.demo.wire.DemoJson.object;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.demo.ops.DemoConfigFile;
import wakeline.demo.wire.DemoJson;
import wakeline.demo.wire.RefusalException;

/** Parses JSON-RPC frames, checks the names of their parameters, and calls the method. */
public final class RpcDispatcher {
  private static final Logger LOG = LoggerFactory.getLogger(RpcDispatcher.class);

  private record Method(Set<String> params, Function<RpcCall, ObjectNode> handler) {}

  private final Map<String, Method> methods = new HashMap<>();
  private final SessionRegistry sessions;
  private final SessionMethods chat;

  public RpcDispatcher(SessionRegistry sessions, DemoChatStore chats, DemoConfigFile config) {
    this.sessions = sessions;

    chat = new SessionMethods(sessions, chats);
    // Hermes takes more parameters, but the demo refuses those whose effect it would not have.
    define("client.capabilities", RpcDispatcher::capabilities, "server_requests");
    define("session.create", chat::create, "profile cols source cwd");
    define(
        "session.resume",
        chat::resume,
        "profile session_id cols source lazy defer_history omit_messages eager_build"
            + " inline_images");
    define("session.activate", chat::activate, "profile session_id cols omit_messages");
    define("session.list", chat::list, "profile limit");
    define("session.active_list", _ -> chat.activeList(), "profile");
    define("session.history", chat::history, "profile session_id");
    define("session.interrupt", chat::interrupt, "profile session_id expected_hosted_task_id");
    define("session.events.since", chat::eventsSince, "profile session_id last_seen");
    define("session.title", chat::title, "profile session_id title");
    define("session.close", chat::close, "profile session_id");
    define("session.delete", chat::delete, "profile session_id");

    var history = new HistoryMethods(chat, sessions, chats);
    define(
        "prompt.submit",
        history::submit,
        "profile session_id text queued display_kind interrupted surface title_preview"
            + " truncate_before_row_id confirm_truncate confirm_empty_truncate confirm_deep_truncate");
    define("session.branch_whole", history::branch, "profile session_id");
    define("request.answer", chat::answerRequest, "profile id result");
    define("approval.respond", chat::respondToApproval, "profile session_id choice all request_id");
    define("session.steer", chat::steer, "profile session_id text");
    var files = new AttachmentMethods(chat, config.path().resolveSibling("attachments"));
    define("file.attach", files::attachFile, "profile session_id data_url name");
    define("image.attach", files::attachImage, "profile session_id path");
    define("image.detach", files::detachImage, "profile session_id path");
    var commands = new CommandMethods(chat);
    define(
        "model.options",
        commands::models,
        "profile session_id refresh explicit_only include_unconfigured");
    define(
        "config.set",
        commands::setConfig,
        "profile key value session_id scope confirm_expensive_model");
    define("session.cwd.set", commands::setFolder, "profile session_id cwd");
    define("commands.catalog", _ -> CommandMethods.catalog(), "profile session_id");
    define("slash.exec", commands::exec, "profile session_id command");
    define(
        "command.dispatch",
        call -> call.text("name").equals("undo") ? history.undo(call) : commands.dispatch(call),
        "profile session_id name arg");
  }

  public void connected(Peer peer) {
    sessions.connected(peer);
  }

  public void disconnected(Peer peer) {
    sessions.disconnected(peer);
  }

  public void received(Peer peer, String text) {
    peer.reply(() -> answer(peer, text));
  }

  private Optional<ObjectNode> answer(Peer peer, String text) {
    ObjectNode reply = object("jsonrpc", "2.0", "id", null);
    try {
      JsonNode frame = parse(text);
      if (!frame.has("method") && (frame.has("result") || frame.has("error"))) {
        chat.settle(frame.path("id").asText(), frame.path("result"));
        return Optional.empty();
      }
      reply.set("id", frame.get("id"));
      reply.set("result", dispatch(peer, frame));
    } catch (RefusalException e) {
      reply.set("error", object("code", e.code(), "message", e.getMessage()));
    } catch (UncheckedIOException e) {
      LOG.warn("The demo gateway could not use its home", e);
      reply.set("error", object("code", -32603, "message", "internal error: " + e.getMessage()));
    }
    return Optional.of(reply);
  }

  private static JsonNode parse(String text) {
    try {
      if (DemoJson.MAPPER.readValue(text, JsonNode.class) instanceof ObjectNode frame) {
        return frame;
      }
      throw new RefusalException(-32600, "invalid request: expected an object");
    } catch (JsonProcessingException e) {
      throw new RefusalException(-32700, "parse error");
    }
  }

  private ObjectNode dispatch(Peer peer, JsonNode frame) {
    String name = frame.path("method").textValue();
    if (name == null || name.isEmpty()) {
      throw new RefusalException(-32600, "invalid request: method must be a non-empty string");
    }
    // Hermes answers this as it reads the frame, before any check of the parameters.
    if (name.equals("gateway.ping")) {
      return object("ok", true);
    }
    JsonNode params = frame.path("params");
    if (frame.hasNonNull("params") && !params.isObject()) {
      throw new RefusalException(-32602, "invalid params: expected an object");
    }
    Method method = methods.get(name);
    if (method == null) {
      throw new RefusalException(-32601, "unknown method: " + name);
    }
    for (var param : params.properties()) {
      if (!method.params().contains(param.getKey())) {
        throw new RefusalException(
            4000,
            "invalid params for %s: %s: Extra inputs are not permitted"
                .formatted(name, param.getKey()));
      }
    }
    return method.handler().apply(new RpcCall(peer, params));
  }

  private void define(String name, Function<RpcCall, ObjectNode> handler, String params) {
    methods.put(name, new Method(Set.of(params.split(" ", -1)), handler));
  }

  private static ObjectNode capabilities(RpcCall call) {
    call.peer().answersRequests(call.flag("server_requests"));
    return object("server_requests", List.of("approval", "clarify", "sudo", "secret"));
  }
}
