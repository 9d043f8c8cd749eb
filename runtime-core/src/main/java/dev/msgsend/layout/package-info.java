/**
 * Which slot holds a field, what an object keeps beside itself, and how a number is held with no
 * box. It knows nothing of classes.
 */
@NullMarked
package dev.msgsend.layout;

import org.jspecify.annotations.NullMarked;
