/** Runs the benchmarks, and writes their results as a table and a chart. */
@NullMarked
package dev.msgsend.bench.report;

import org.jspecify.annotations.NullMarked;
