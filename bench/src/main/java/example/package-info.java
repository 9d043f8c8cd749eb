/** Classes for the workloads to open. The library's own packages cannot be. */
@NullMarked
package example;

import org.jspecify.annotations.NullMarked;
