package wakeline.simulation.gateway;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** The live chat that an {@link SimulatedAgent} plays its turn in. */
interface AgentSession {
  StoredChat chat();

  void emit(String type, ObjectNode payload);

  /** Puts an approval or a question to the user, and returns it with its {@code id}. */
  ObjectNode raise(String method, String subject);

  void withdraw(ObjectNode request, String reason);

  void end(TurnRecord run, ObjectNode completion);
}
