<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.dimension</groupId>
    <artifactId>dimension-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>rtype-demo</artifactId>
  <description>A side-scrolling shooter on Dimension's public API.</description>

  <properties>
    <commonmark.version>0.33.0</commonmark.version>
    <gdx.version>1.13.1</gdx.version>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.dimension</groupId>
      <artifactId>dimension-ecs-bridge</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.dimension</groupId>
      <artifactId>dimension-cluster</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.dimension</groupId>
      <artifactId>dimension-liveops</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.dimension</groupId>
      <artifactId>dimension-web</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.dimension</groupId>
      <artifactId>dimension-gdx</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.dimension</groupId>
      <artifactId>dimension-agones</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
    </dependency>
    <dependency>
      <groupId>com.badlogicgames.gdx</groupId>
      <artifactId>gdx-backend-lwjgl3</artifactId>
      <version>${gdx.version}</version>
    </dependency>
    <dependency>
      <groupId>com.badlogicgames.gdx</groupId>
      <artifactId>gdx-platform</artifactId>
      <version>${gdx.version}</version>
      <classifier>natives-desktop</classifier>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.networknt</groupId>
      <artifactId>json-schema-validator</artifactId>
      <version>2.0.8</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.commonmark</groupId>
      <artifactId>commonmark-ext-heading-anchor</artifactId>
      <version>${commonmark.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- rtype.jar holds every module and dependency. The module's own jar stays thin. -->
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/rtype.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>**/module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/INDEX.LIST</exclude>
                    <exclude>META-INF/*.SF</exclude>
                    <exclude>META-INF/*.DSA</exclude>
                    <exclude>META-INF/*.RSA</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>dev.dimension.rtype.cli.RType</mainClass>
                  <manifestEntries>
                    <Multi-Release>true</Multi-Release>
                    <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <rtype.jar>${project.build.directory}/rtype.jar</rtype.jar>
            <shared.folder>${shared.folder}</shared.folder>
          </systemPropertyVariables>
          <!-- These tests mostly wait for processes, so those that say so run side by side. -->
          <properties>
            <configurationParameters>
              jqwik.database =
              junit.jupiter.execution.parallel.enabled = true
              junit.jupiter.execution.parallel.config.strategy = fixed
              junit.jupiter.execution.parallel.config.fixed.parallelism = 3
            </configurationParameters>
          </properties>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- PoolScenarios plays 40 bots in this one JVM, whose compiler and collector would stall them all at once. -->
    <profile>
      <id>services</id>
      <properties>
        <argLine>-Xms1g -Xmx1g -Xmn768m -XX:+UseSerialGC -XX:TieredStopAtLevel=1</argLine>
      </properties>
    </profile>
    <!-- -Pimage adds a container image, as target/image.tar. With -Djib.goal=build, Jib pushes it instead. -->
    <profile>
      <id>image</id>
      <properties>
        <jib.goal>buildTar</jib.goal>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>com.google.cloud.tools</groupId>
            <artifactId>jib-maven-plugin</artifactId>
            <version>3.5.2</version>
            <configuration>
              <from>
                <image>eclipse-temurin:17-jre</image>
              </from>
              <to>
                <image>rtype</image>
              </to>
              <container>
                <mainClass>dev.dimension.rtype.cli.RType</mainClass>
                <args>server</args>
                <jvmFlags>-XX:+ExitOnOutOfMemoryError,-XX:MaxRAMPercentage=60</jvmFlags>
                <ports>4242/udp</ports>
                <!-- A number, or Kubernetes cannot tell that it is not root. -->
                <user>65532:65532</user>
                <workingDirectory>/tmp</workingDirectory>
              </container>
              <outputPaths>
                <tar>${project.basedir}/target/image.tar</tar>
              </outputPaths>
            </configuration>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>${jib.goal}</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
