package wakeline.hermes.discovery;

import static wakeline.hermes.discovery.BackendLocator.failure;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import wakeline.host.HostProcess;
import wakeline.net.ConnectFailureException;

/** One run of {@code hermes gateway tickets --serve}: a line in, a single-use ticket out. */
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
    JsonNode hello =
        HermesProgram.awaitJson(process)
            .orElseThrow(
                () ->
                    failure(
                        "hermes gateway tickets failed. "
                            + ProgramOutput.quoteEnd(process.errors())));
    if (!hello.path("type").asText().equals("hello")) {
      throw refusal(hello);
    }
    if (!hello.at("/endpoint/instance_id").asText().equals(instance)) {
      throw failure("The Hermes gateway is restarting.");
    }
  }

  /** A new ticket, or nothing if the channel or its gateway has gone, which closes the channel. */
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
      throw failure("The Hermes gateway gave no usable ticket.");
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
      // The id passes over the replies to callers that gave up.
      return process.await(
          line -> ProgramOutput.object(line).filter(reply -> reply.path("id").asInt() == id),
          timeout);
    } catch (IOException | TimeoutException gone) {
      return Optional.empty();
    }
  }

  private static ConnectFailureException refusal(JsonNode reply) {
    return failure(
        "The Hermes gateway gave no ticket. "
            + ProgramOutput.quoteEnd(List.of(reply.at("/error/message").asText())));
  }
}
