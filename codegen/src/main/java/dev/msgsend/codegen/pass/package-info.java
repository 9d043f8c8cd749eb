/**
 * Functions from a routine to a side table or to another routine. None knows of another's state.
 *
 * <ul>
 *   <li>{@code Liveness}, {@code DeadRegisters}, {@code CodeSize}, {@code StackScheduling} and
 *       {@code SlotAllocation} work out facts about a routine.
 *   <li>{@code Generators}, {@code Splitting}, {@code Checks} and {@code JumpThreading} rewrite
 *       one. The first two keep registers in {@code HeapSlots}.
 * </ul>
 */
@NullMarked
package dev.msgsend.codegen.pass;

import org.jspecify.annotations.NullMarked;
