<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.msgsend</groupId>
    <artifactId>msgsend-parent</artifactId>
    <version>2.0.0</version>
  </parent>

  <artifactId>msgsend-codegen</artifactId>
  <description>The class builder, the method-body compiler and the bridge to Java.</description>

  <dependencies>
    <dependency>
      <groupId>dev.msgsend</groupId>
      <artifactId>msgsend-runtime-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <!-- Keeps ArchUnit's logger from complaining on stderr. -->
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.17</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The tests run inside the module, and compare its choices with javac's. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>--add-modules=java.compiler,java.management,jdk.management,jdk.jdi</arg>
                <arg>--add-reads=dev.msgsend.codegen=java.compiler,java.management,jdk.management,jdk.jdi</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>--add-reads=dev.msgsend.codegen=java.compiler,java.management,jdk.management,jdk.jdi</argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
