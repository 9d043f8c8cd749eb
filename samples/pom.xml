<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.msgsend</groupId>
    <artifactId>msgsend-parent</artifactId>
    <version>2.0.0</version>
  </parent>

  <artifactId>msgsend-samples</artifactId>
  <description>Programs that use the exported API.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.msgsend</groupId>
      <artifactId>msgsend-codegen</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.msgsend</groupId>
      <artifactId>msgsend-agent</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.msgsend</groupId>
      <artifactId>msgsend-tools</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.openjdk.nashorn</groupId>
      <artifactId>nashorn-core</artifactId>
      <version>15.7</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.8.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <finalName>samples</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <archiverConfig>
                <!-- Inflating its classes would add to the start of every program. -->
                <compress>false</compress>
              </archiverConfig>
              <archive>
                <manifest>
                  <mainClass>dev.msgsend.samples.Main</mainClass>
                </manifest>
              </archive>
              <inlineDescriptors>
                <inlineDescriptor>
                  <id>all</id>
                  <formats>
                    <format>jar</format>
                  </formats>
                  <includeBaseDirectory>false</includeBaseDirectory>
                  <dependencySets>
                    <dependencySet>
                      <unpack>true</unpack>
                      <unpackOptions>
                        <excludes>
                          <exclude>**/module-info.class</exclude>
                          <exclude>META-INF/versions/**</exclude>
                          <!-- A signature holds only for the jar that it came in. -->
                          <exclude>META-INF/*.SF</exclude>
                          <exclude>META-INF/*.RSA</exclude>
                        </excludes>
                      </unpackOptions>
                    </dependencySet>
                  </dependencySets>
                </inlineDescriptor>
              </inlineDescriptors>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
