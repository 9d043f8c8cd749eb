/** Stands for a library that knows nothing of msgsend, for the sample {@code java-patch}. */
@NullMarked
package example.shop;

import org.jspecify.annotations.NullMarked;
