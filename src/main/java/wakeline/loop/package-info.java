/**
 * The two ways to run code: a {@link wakeline.loop.Loop} owns state and never blocks, and the
 * {@link wakeline.loop.BlockingExecutor} runs work that blocks. Other threads reach a loop's state
 * only by posting to it, and read it as {@link wakeline.loop.Published} values.
 */
@NullMarked
package wakeline.loop;

import org.jspecify.annotations.NullMarked;
