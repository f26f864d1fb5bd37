# A JDK and Maven; Pulumi's Java runtime with what it needs, as newest/ and oldest/; and in repository/,
# all that Maven fetches to build, pack and run with them, so that the tests need no registry.
{ command -v javac && command -v mvn; } || debian default-jdk-headless maven
plugins=(resources:3.3.1 compiler:3.14.1 surefire:3.5.3 jar:3.4.2 install:3.1.4 deploy:3.1.4 source:3.3.1 javadoc:3.11.3 dependency:3.11.0)
library() { echo "<dependency><groupId>$1</groupId><artifactId>$2</artifactId><version>$3</version></dependency>"; }
mkdir -p project/src/main/java
echo 'public class Main { public static void main(String[] args) {} }' >project/src/main/java/Main.java
for runtime in newest:1.36.1 oldest:1.3.0; do
    cat >project/pom.xml <<XML
<project>
  <modelVersion>4.0.0</modelVersion><groupId>tools</groupId><artifactId>tools</artifactId><version>1</version>
  <properties><maven.compiler.release>11</maven.compiler.release></properties>
  <dependencies>
    $(library com.pulumi pulumi "${runtime#*:}")
    $(library com.google.code.findbugs jsr305 3.0.2)
    $(library com.google.code.gson gson 2.10)
  </dependencies>
  <build><plugins>
    $(for it in "${plugins[@]}"; do echo "<plugin><artifactId>maven-${it%:*}-plugin</artifactId><version>${it#*:}</version></plugin>"; done)
  </plugins></build>
</project>
XML
    mvn --batch-mode --quiet --file project -Dmaven.repo.local="$PWD/repository" -Ddoclint=none \
        -DaltDeploymentRepository="packed::file:$PWD/project/packed" -DoutputDirectory="$PWD/${runtime%:*}" -Dexec.mainClass=Main \
        source:jar-no-fork javadoc:jar deploy dependency:copy-dependencies org.codehaus.mojo:exec-maven-plugin:3.5.1:java
done
rm -r project
