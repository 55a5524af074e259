package dev.dimension.endpoint.internal.netty;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NettyVersionTest {
    @ParameterizedTest
    @CsvSource({
        "4.2.19.Final, true",
        "4.2.100.Final 4.2.21.Final, true",
        "4.2.18.Final, false",
        "4.2.2.Final, false",
        "4.2.21.Final 4.2.18.Final, false",
        "4.1.135.Final, false",
        "4.2.19.Final-SNAPSHOT, false"
    })
    void readsAreJoinedOnlyIfEveryJarCanSplitThem(String versions, boolean splits) {
        assertThat(NettyVersion.splitsJoinedReads(List.of(versions.split(" ")))).isEqualTo(splits);
    }

    @Test
    void aNettyOfUnknownVersionIsNotTrusted() {
        assertThat(NettyVersion.splitsJoinedReads(List.of())).isFalse();
    }

    @Test
    void ourOwnNettyIsTrusted() {
        assertThat(NettyVersion.SPLITS_JOINED_READS).isTrue();
    }
}
