<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.msgsend</groupId>
    <artifactId>msgsend-parent</artifactId>
    <version>2.0.0</version>
  </parent>

  <artifactId>msgsend-runtime-core</artifactId>
  <description>The object model, call sites and Objective-C's rules. Needs only the JDK.</description>

  <dependencies>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jol</groupId>
      <artifactId>jol-core</artifactId>
      <version>0.17</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The tests run inside the module, and count the bytes that a thread allocates. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>--add-modules=jdk.management</arg>
                <arg>--add-reads=dev.msgsend=java.management,jdk.management</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- Surefire opens only the packages that have tests to JUnit, and not that of their base classes. -->
          <argLine>--add-reads=dev.msgsend=java.management,jdk.management --add-opens=dev.msgsend/dev.msgsend.testing=ALL-UNNAMED</argLine>
          <!-- JOL needs only field offsets here, so it has no reason to attach to the JVM. -->
          <systemPropertyVariables>
            <jol.skipInstallAttach>true</jol.skipInstallAttach>
            <jol.skipDynamicAttach>true</jol.skipDynamicAttach>
            <jol.skipHotspotSAAttach>true</jol.skipHotspotSAAttach>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <version>3.7.0</version>
        <executions>
          <execution>
            <id>needs-only-the-jdk</id>
            <goals>
              <goal>enforce</goal>
            </goals>
            <configuration>
              <rules>
                <bannedDependencies>
                  <message>runtime-core depends on the JDK alone.</message>
                  <excludes>
                    <exclude>*:*:*:*:compile</exclude>
                    <exclude>*:*:*:*:runtime</exclude>
                  </excludes>
                </bannedDependencies>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
