/** Measures the packaged app from outside, beside a bare JavaFX window packaged the same way. */
package wakeline.benchmark.packaged;
