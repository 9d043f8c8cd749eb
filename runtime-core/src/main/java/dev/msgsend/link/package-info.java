/**
 * Call sites with inline caches. Java code and interpreters use a {@link dev.msgsend.link.Sender};
 * generated code uses {@code invokedynamic} with the {@link dev.msgsend.link.Bootstraps};
 * {@link dev.msgsend.link.SiteReport} tells how the sites are doing.
 */
@NullMarked
package dev.msgsend.link;

import org.jspecify.annotations.NullMarked;
