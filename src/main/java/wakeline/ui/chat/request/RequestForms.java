package wakeline.ui.chat.request;

import static wakeline.ui.kit.Widgets.text;

import java.util.function.Consumer;
import java.util.regex.Pattern;
import javafx.scene.Node;
import wakeline.chat.model.Request;

/** Creates the form that answers a request, for the chat and for the inbox. */
public final class RequestForms {
  private static final Pattern INVISIBLE_CHARACTER =
      Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}&&[^\\n\\t]]");

  private RequestForms() {}

  public static Node create(Request request, Consumer<Request.Answer> onAnswer) {
    return switch (request) {
      case Request.Approval approval -> new ApprovalForm(approval, onAnswer);
      case Request.Questions questions -> new QuestionsForm(questions, onAnswer);
      case Request.Secret secret -> new SecretForm(secret, onAnswer);
      case Request.Unanswerable other -> text(other.explanation());
    };
  }

  /** Names the characters that would not show, or would reorder the text around them. */
  public static String escapeInvisible(String command) {
    return INVISIBLE_CHARACTER
        .matcher(command)
        .replaceAll(it -> "‹U+%04X›".formatted(it.group().codePointAt(0)));
  }
}
