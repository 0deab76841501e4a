package wakeline.simulation;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** The live chat that an {@link Agent} plays its turn in. */
interface Stage {
  StoredChat chat();

  void emit(String type, ObjectNode payload);

  /** Puts an approval or a question to the user, and returns it with its {@code id}. */
  ObjectNode raise(String method, String subject);

  void withdraw(ObjectNode request, String reason);

  void store(String role, String text, String kind);

  void end(Run run, ObjectNode completion);
}
