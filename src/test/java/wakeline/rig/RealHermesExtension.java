package wakeline.rig;

import java.io.IOException;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives any {@link RealHermes} parameter the one instance that a test run shares. A test may leave
 * it killed or frozen, and a class may leave its config changed; the next finds neither. Chats and
 * the model's recorded prompts accumulate.
 */
public final class RealHermesExtension
    implements BeforeAllCallback, AfterEachCallback, AfterAllCallback, ParameterResolver {
  private static final ExtensionContext.Namespace NAMESPACE =
      ExtensionContext.Namespace.create(RealHermesExtension.class);

  /** Starting here lets a missing Python skip the class; a resolver's abort would be an error. */
  @Override
  public void beforeAll(ExtensionContext context) throws IOException, InterruptedException {
    if (shared(context) == null) {
      context.getRoot().getStore(NAMESPACE).put(RealHermes.class, RealHermes.launch());
    }
  }

  @Override
  public void afterEach(ExtensionContext context) {
    shared(context).start();
    shared(context).thaw();
  }

  @Override
  public void afterAll(ExtensionContext context) throws IOException {
    if (shared(context) != null) {
      shared(context).restoreConfig();
    }
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == RealHermes.class;
  }

  @Override
  public RealHermes resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return shared(context);
  }

  private static RealHermes shared(ExtensionContext context) {
    return context.getRoot().getStore(NAMESPACE).get(RealHermes.class, RealHermes.class);
  }
}
