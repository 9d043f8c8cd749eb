/**
 * Which argument goes to which parameter, as data. A call has a {@link dev.msgsend.args.CallShape}
 * and code has {@link dev.msgsend.args.Parameters}. Matching the two, once for each link, gives an
 * {@link dev.msgsend.args.ArgumentPlan}, which every tier follows.
 */
@NullMarked
package dev.msgsend.args;

import org.jspecify.annotations.NullMarked;
