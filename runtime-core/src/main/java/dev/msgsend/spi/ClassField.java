package dev.msgsend.spi;

import dev.msgsend.Assumption;
import dev.msgsend.Global;

/**
 * One field of a class object.
 *
 * @param cell is never {@code ABSENT}: once the field is removed, it keeps its last value
 * @param constancy is shared by all sites
 */
public record ClassField(Global cell, Assumption whilePresent, Constancy constancy) {}
