/**
 * JMH benchmarks: a class per workload, and a method per contender. Unless it says otherwise, a
 * contender runs one call site over 16,384 receivers in seeded random order, with an {@code int}
 * argument and result. {@link dev.msgsend.bench.report.Report} runs them all.
 */
@NullMarked
package dev.msgsend.bench;

import org.jspecify.annotations.NullMarked;
