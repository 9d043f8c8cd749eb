/**
 * What an inline cache holds, as data, for every tier and every kind of access.
 *
 * <p>An {@link dev.msgsend.cases.Access} is what one site does: a send, a call, or a read or a
 * write by name. Shown the operands of one call, it describes a {@link dev.msgsend.cases.Case}:
 * tests and reads, then an action, and the assumption that they rest on. {@code SendCases},
 * {@code CallCases} and {@code FieldCases} hold the rules, and nothing else decides what is
 * cacheable. A site keeps its cases in a {@link dev.msgsend.cases.CaseList}.
 *
 * <p>Each {@link dev.msgsend.cases.Test}, {@link dev.msgsend.cases.Read} and
 * {@link dev.msgsend.cases.Action} runs itself on boxed values, and that is its definition. The
 * interpreter, the method handles of a call site and the specializer read the same cases. A reader
 * with no rule for a step or an action calls the definition, so a new one is right in every tier.
 * They are records because HotSpot trusts a record's fields, so such a call is inlined.
 */
@NullMarked
package dev.msgsend.cases;

import org.jspecify.annotations.NullMarked;
