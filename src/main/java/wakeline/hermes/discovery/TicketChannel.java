package wakeline.hermes.discovery;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import wakeline.host.HostProcess;
import wakeline.io.Json;
import wakeline.net.ConnectFailureException;

/**
 * Runs {@code hermes gateway tickets --serve}, which gives a single-use ticket for each request.
 */
final class TicketChannel implements AutoCloseable {
  private final HostProcess process;
  private final Lock lock = new ReentrantLock();
  private int lastId;
  private volatile boolean closed;

  TicketChannel(HostProcess process) {
    this.process = process;
  }

  /** Waits for the greeting, which must come from the gateway process that attach named. */
  void expect(String instance) throws ConnectFailureException, InterruptedException {
    JsonNode hello = HermesProgram.requireJson(process, "tickets");
    if (!hello.path("type").asText().equals("hello")) {
      throw refusal(hello);
    }
    if (!hello.at("/endpoint/instance_id").asText().equals(instance)) {
      throw new ConnectFailureException("The gateway service is restarting.");
    }
  }

  /** Returns a new ticket. If the gateway has gone, it closes the channel and returns nothing. */
  Optional<String> mint(String purpose, Duration timeout)
      throws ConnectFailureException, InterruptedException {
    lock.lockInterruptibly();
    try {
      Optional<JsonNode> reply = closed ? Optional.empty() : ask(purpose, timeout);
      if (reply.isEmpty() || reply.get().at("/error/code").asText().equals("ticket_unavailable")) {
        close();
        return Optional.empty();
      }
      if (!reply.get().path("ok").asBoolean()) {
        throw refusal(reply.get());
      }
      return Optional.of(ticketIn(reply.get()));
    } finally {
      lock.unlock();
    }
  }

  /** A ticket goes into a header, so it may hold nothing that would end one. */
  static String ticketIn(JsonNode output) throws ConnectFailureException {
    String ticket = output.path("ticket").asText("");
    if (!ticket.matches("[!-~&&[^,]]+")) {
      throw new ConnectFailureException("The gateway service gave no usable ticket.");
    }
    return ticket;
  }

  @Override
  public void close() {
    closed = true;
    process.close();
  }

  private Optional<JsonNode> ask(String purpose, Duration timeout) throws InterruptedException {
    int id = ++lastId;
    try {
      process.writeLine("{\"id\":" + id + ",\"purpose\":\"" + purpose + "\"}");
      // Matching the id skips the replies to callers that gave up.
      return process.await(
          line -> Optional.of(Json.parse(line)).filter(reply -> reply.path("id").asInt() == id),
          timeout);
    } catch (IOException | TimeoutException gone) {
      return Optional.empty();
    }
  }

  private static ConnectFailureException refusal(JsonNode reply) {
    return new ConnectFailureException(
        "The gateway service gave no ticket. "
            + ProgramOutput.quoteEnd(List.of(reply.at("/error/message").asText())));
  }
}
